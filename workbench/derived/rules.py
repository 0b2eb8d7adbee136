"""The kernel's rules, as certificates use them: `bisect(bits=160, order=10, boxes=200)`."""

from workbench.derived.inference import Use
from workbench.kernel.rules.absurd import absurd as _absurd
from workbench.kernel.rules.algebraic import algebraic as _algebraic
from workbench.kernel.rules.almost_surely import at_an_outcome as _at_an_outcome
from workbench.kernel.rules.arithmetic import arithmetic as _arithmetic
from workbench.kernel.rules.assumption import assumption as _assumption
from workbench.kernel.rules.bisect import bisect as _bisect
from workbench.kernel.rules.branch import branch as _branch
from workbench.kernel.rules.cases import cases as _cases
from workbench.kernel.rules.chain_rule import chain_rule as _chain_rule
from workbench.kernel.rules.chain_rule import lower_order as _lower_order
from workbench.kernel.rules.chain_rule import next_order as _next_order
from workbench.kernel.rules.chain_rule import same_gradient as _same_gradient
from workbench.kernel.rules.compare import compare as _compare
from workbench.kernel.rules.complex_parts import complex_parts as _complex_parts
from workbench.kernel.rules.concave import concave as _concave
from workbench.kernel.rules.connective import connective as _connective
from workbench.kernel.rules.continuity import continuity as _continuity
from workbench.kernel.rules.continuity import integrable as _integrable
from workbench.kernel.rules.continuity import part_of_range as _part_of_range
from workbench.kernel.rules.continuity import regularity as _regularity
from workbench.kernel.rules.continuity import same_function as _same_function
from workbench.kernel.rules.continuous import continuous as _continuous
from workbench.kernel.rules.converges import converges as _converges
from workbench.kernel.rules.cover import cover as _cover
from workbench.kernel.rules.derivatives import derivatives as _derivatives
from workbench.kernel.rules.descent import descent as _descent
from workbench.kernel.rules.detach import detach as _detach
from workbench.kernel.rules.diverges import diverges as _diverges
from workbench.kernel.rules.empty import empty as _empty
from workbench.kernel.rules.enclose import enclose as _enclose
from workbench.kernel.rules.enumeration import enumeration as _enumeration
from workbench.kernel.rules.evaluate import evaluate as _evaluate
from workbench.kernel.rules.exchange import dominated_series as _dominated_series
from workbench.kernel.rules.exchange import exchange as _exchange
from workbench.kernel.rules.existence import by_presumption as _by_presumption
from workbench.kernel.rules.existence import defined_parts as _defined_parts
from workbench.kernel.rules.expectations import conditional_exists as _conditional_exists
from workbench.kernel.rules.expectations import dominated as _dominated
from workbench.kernel.rules.expectations import factorise as _factorise
from workbench.kernel.rules.expectations import independent_terms as _independent_terms
from workbench.kernel.rules.expectations import tower as _tower
from workbench.kernel.rules.expectations import vanishing as _vanishing
from workbench.kernel.rules.extend import extend as _extend
from workbench.kernel.rules.extremum import extremum as _extremum
from workbench.kernel.rules.forget import forget as _forget
from workbench.kernel.rules.fubini import fubini as _fubini
from workbench.kernel.rules.fubini import fubini_on_a_rectangle as _fubini_on_a_rectangle
from workbench.kernel.rules.fubini import tonelli as _tonelli
from workbench.kernel.rules.functionals import linearity as _linearity
from workbench.kernel.rules.functionals import positivity as _positivity
from workbench.kernel.rules.have import have as _have
from workbench.kernel.rules.identity import identity as _identity
from workbench.kernel.rules.improper import improper as _improper
from workbench.kernel.rules.induction import induction as _induction
from workbench.kernel.rules.instance import generalise as _generalise
from workbench.kernel.rules.integrate import integrate as _integrate
from workbench.kernel.rules.lemma import lemma as _lemma
from workbench.kernel.rules.lhopital import lhopital as _lhopital
from workbench.kernel.rules.limit import limit as _limit
from workbench.kernel.rules.limit import limit_in_scales as _limit_in_scales
from workbench.kernel.rules.linear_map import linear_map as _linear_map
from workbench.kernel.rules.locally import locally as _locally
from workbench.kernel.rules.logarithm import logarithm as _logarithm
from workbench.kernel.rules.mean_value import fundamental as _fundamental
from workbench.kernel.rules.mean_value import lagrange as _lagrange
from workbench.kernel.rules.monotone import monotone as _monotone
from workbench.kernel.rules.no_limit import no_limit as _no_limit
from workbench.kernel.rules.oscillates import oscillates as _oscillates
from workbench.kernel.rules.pole import pole as _pole
from workbench.kernel.rules.properties import by_definition as _by_definition
from workbench.kernel.rules.properties import spelled_out as _spelled_out
from workbench.kernel.rules.quantifiers import by_witness as _by_witness
from workbench.kernel.rules.quantifiers import for_arbitrary as _for_arbitrary
from workbench.kernel.rules.quantifiers import obtain as _obtain
from workbench.kernel.rules.quantifiers import specialise as _specialise
from workbench.kernel.rules.quotient import quotient as _quotient
from workbench.kernel.rules.regroup import regroup as _regroup
from workbench.kernel.rules.reindex import reindex as _reindex
from workbench.kernel.rules.remainder import remainder as _remainder
from workbench.kernel.rules.reverse import reverse as _reverse
from workbench.kernel.rules.rewrite import rewrite as _rewrite
from workbench.kernel.rules.signs import signs as _signs
from workbench.kernel.rules.split import split as _split
from workbench.kernel.rules.squeeze import squeeze as _squeeze
from workbench.kernel.rules.staircase import staircase as _staircase
from workbench.kernel.rules.subdivision import subdivision as _subdivision
from workbench.kernel.rules.substitution import substitution as _substitution
from workbench.kernel.rules.suprema import approached as _approached
from workbench.kernel.rules.suprema import attained as _attained
from workbench.kernel.rules.suprema import least_bound as _least_bound
from workbench.kernel.rules.suprema import upper_bound as _upper_bound
from workbench.kernel.rules.taylor import taylor as _taylor
from workbench.kernel.rules.telescope import telescope as _telescope
from workbench.kernel.rules.undefined_body import undefined_body as _undefined_body
from workbench.kernel.rules.undefined_part import undefined_part as _undefined_part
from workbench.kernel.rules.unfold import unfold as _unfold
from workbench.kernel.rules.vanishing_order import vanishing_order as _vanishing_order
from workbench.kernel.rules.write_out import write_out as _write_out

absurd = Use(_absurd)
algebraic = Use(_algebraic)
approached = Use(_approached)
arithmetic = Use(_arithmetic)
assumption = Use(_assumption)
at_an_outcome = Use(_at_an_outcome)
attained = Use(_attained)
bisect = Use(_bisect)
branch = Use(_branch)
by_definition = Use(_by_definition)
by_presumption = Use(_by_presumption)
by_witness = Use(_by_witness)
cases = Use(_cases)
chain_rule = Use(_chain_rule)
compare = Use(_compare)
complex_parts = Use(_complex_parts)
concave = Use(_concave)
conditional_exists = Use(_conditional_exists)
connective = Use(_connective)
continuity = Use(_continuity)
continuous = Use(_continuous)
converges = Use(_converges)
cover = Use(_cover)
defined_parts = Use(_defined_parts)
derivatives = Use(_derivatives)
descent = Use(_descent)
detach = Use(_detach)
diverges = Use(_diverges)
dominated = Use(_dominated)
dominated_series = Use(_dominated_series)
empty = Use(_empty)
enclose = Use(_enclose)
enumeration = Use(_enumeration)
evaluate = Use(_evaluate)
exchange = Use(_exchange)
extend = Use(_extend)
extremum = Use(_extremum)
factorise = Use(_factorise)
for_arbitrary = Use(_for_arbitrary)
forget = Use(_forget)
fubini = Use(_fubini)
fubini_on_a_rectangle = Use(_fubini_on_a_rectangle)
fundamental = Use(_fundamental)
generalise = Use(_generalise)
have = Use(_have)
identity = Use(_identity)
improper = Use(_improper)
independent_terms = Use(_independent_terms)
induction = Use(_induction)
integrable = Use(_integrable)
integrate = Use(_integrate)
lagrange = Use(_lagrange)
least_bound = Use(_least_bound)
lemma = Use(_lemma)
lhopital = Use(_lhopital)
limit = Use(_limit)
limit_in_scales = Use(_limit_in_scales)
linear_map = Use(_linear_map)
linearity = Use(_linearity)
locally = Use(_locally)
logarithm = Use(_logarithm)
lower_order = Use(_lower_order)
monotone = Use(_monotone)
next_order = Use(_next_order)
no_limit = Use(_no_limit)
obtain = Use(_obtain)
oscillates = Use(_oscillates)
part_of_range = Use(_part_of_range)
pole = Use(_pole)
positivity = Use(_positivity)
quotient = Use(_quotient)
regroup = Use(_regroup)
regularity = Use(_regularity)
reindex = Use(_reindex)
remainder = Use(_remainder)
reverse = Use(_reverse)
rewrite = Use(_rewrite)
same_function = Use(_same_function)
same_gradient = Use(_same_gradient)
signs = Use(_signs)
specialise = Use(_specialise)
spelled_out = Use(_spelled_out)
split = Use(_split)
squeeze = Use(_squeeze)
staircase = Use(_staircase)
subdivision = Use(_subdivision)
substitution = Use(_substitution)
taylor = Use(_taylor)
telescope = Use(_telescope)
tonelli = Use(_tonelli)
tower = Use(_tower)
undefined_body = Use(_undefined_body)
undefined_part = Use(_undefined_part)
unfold = Use(_unfold)
upper_bound = Use(_upper_bound)
vanishing = Use(_vanishing)
vanishing_order = Use(_vanishing_order)
write_out = Use(_write_out)
