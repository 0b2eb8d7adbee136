"""Classical results taken on trust. Each is general, and is tested against mpmath."""

from workbench.kernel.facts.closed_forms import CLOSED_FORMS
from workbench.kernel.facts.connections import CONNECTIONS
from workbench.kernel.facts.functions import FUNCTIONS
from workbench.kernel.facts.recurrences import RECURRENCES
from workbench.kernel.facts.representations import REPRESENTATIONS

FACTS = CLOSED_FORMS | FUNCTIONS | RECURRENCES | CONNECTIONS | REPRESENTATIONS
