"""The words that open a part of a sentence, and tell what the formulas in that part are for.

N stands for names, T for a term, R for a relation, D for a display, L for a reference and C for a
citation. `phrasebook.py` explains the other signs.
"""

from __future__ import annotations

import re
from typing import Literal

from workbench.context.prose.lexicon import word_set
from workbench.context.prose.phrasebook import Phrasebook

Cue = Literal[
    "skip", "claim", "verb", "then", "goal", "solve", "deny", "doubt", "iff", "let", "suppose",
    "choose", "define", "given by", "if", "unless", "otherwise", "all", "for", "exists", "some",
    "where", "with", "such", "so that", "setting", "reason", "restate", "set of", "chance", "mark",
]  # fmt: skip

_ADVERBS = "[now/first/also/then/next/further/just/simply/only/always/will/shall/thus]"
_SHOW = "show/prove/establish/verify/check/demonstrate/argue"
_CASE = "case [where/when/that/of] [in which]"

CUES: dict[Cue, str] = {
    "skip": f"""as well as | such as | so/thus far | so called/large/small | and so on/forth
        | even so | if any/so/necessary/needed | with respect to | not only | whether or not
        | for now/short/example/instance | let us | as follows/usual/desired/claimed
        | for [the sake of] [a] contradiction/simplicity/brevity/convenience
        | not hard/difficult to [{_SHOW}] | easy/used/possible/straightforward to {_SHOW}
        | together/along/combined with | combining [*] [L] with | can/may/to [*] write
        | no more/less/larger/greater/smaller than | defined in/on/above/below/earlier
        | defined/given by > L | the/this setting | set/sets > of/up | we defined
        | take/taking > [the] [*] limit/limits/logarithms/logs/expectations/derivatives/negatives
        | take/taking > the [*] logarithm/log/sum/expectation/derivative/supremum/infimum/square
        | to get/obtain/reach/derive a contradiction
        | in this/that/which/either/any/each/every/such/our [a] case
        | in the latter/former/first/second/third/last/other/remaining case !> R/where/when/that
        | ^in the * [*] case > ,
        | end/ends/ended up with | left/agrees/agree/consistent/start/begin/continue with
        | combine/combining/compare/comparing [this/these/it/L] [*] with
        | and solving [for N] > gives/yields/we/,
        | take advantage/care/into/place | take a look""",
    "chance": """must > have/be/hold | with [a] [high/overwhelming] probability | whp
        | on the/this/that event
        | conditioned/conditionally on | in expectation | can/may [*] [be] show/shown/verify/check
        | one can [*] show/verify/check
        | up to | eventually
        | approximately/roughly/heuristically/informally/intuitively/asymptotically""",
    "iff": """if [,] and only if | iff | precisely/exactly/only when/if | amounts to | boils down to
        | equivalent to [showing/proving]""",
    "deny": """not [*] [*] true/hold/have/follow/imply/mean/conclude/say/write/assume/expect/claim
        | not [*] guarantee/satisfy/require/need/know/necessarily | not [*] the case
        | cannot/never/neither | no longer | there is/are/exist/exists no > ... N/R | for no
        | does/do not exist | mistake/fallacy/tempted/tempting/wrong/incorrect/erroneous/naively
        | nonsense/absurd/impossible | is/are [*] false | it is [*] false
        | the false > ... R/D
        | wrongly/incorrectly/erroneously/falsely conclude/claim/assume/write/believe/think/get
        | might/may/could [*] think/guess/expect/hope/believe/suspect/try
        | contradicts/contradicting/violates/violating | contrary to
        | instead of > ... R/D | rather than > ... R/D""",
    "doubt": """would/whether/conjecture/conjectured/hope/guess/perhaps/might/ideally/pretend
        | common/customary/usual/standard to assume | C [*] assume/assumed/require/requires
        | work/works/papers/authors/analyses/al [C] [*] assume/assumed
        | there are two/three/four cases > ,/: R | consider/distinguish two/three cases > ,/: R
        | could/assumes | suggest/suggests > that/R/D | it seems/appears""",
    "goal": f"""we/i {_ADVERBS} claim | ^claim > : | to {_SHOW} | to see that/why
        | will/shall/must/now/first/next {_ADVERBS} {_SHOW} | let us {_ADVERBS} {_SHOW}
        | !show/prove/verify > that/R/D | by/for showing/proving | we {_SHOW} below/later/next
        | suffices/enough/sufficient that | our/the [*] goal/aim/task/claim/statement is
        | the desired/required/claimed [*] inequality/bound/estimate/identity/claim/result is
        | our [*] main result/theorem/contribution | we will/shall [*] see
        | next/following lemma/theorem/proposition/result/section [*] shows/says/states/gives
        | if we can {_SHOW} | will [*] follow from | once we know/have/show/prove | ^step # > : R/D
        | claim/lemma/theorem/result/goal [*] reduces to | rewrite/restate the claim/goal as
        | we prove/establish > the/an/a | remains to bound/estimate > [the] [*] [*] :""",
    "solve": f"""solve/solves/solving/equating | solution/solutions of/to | root/roots of
        | subject to | of the form | set/sets/setting * ... [equal] to zero/0/T
        | we/you/one {_ADVERBS} want/wants/need/needs/require/seek/wish
            !> to {_SHOW}/take/choose/set/pick
        | would like !> to {_SHOW} | look/looking for | ^find/determine !> that
        | to find/determine !> that/D | to ensure/guarantee/make/achieve | in order for/that
        | require/requires/requiring/until | should/must satisfy/obey
        | has/need/needs to satisfy/obey
        | minimise/minimize/maximise/maximize""",
    "given by": "given/described/determined/specified [explicitly/recursively] by",
    "define": """define/defines/defining/defined/denote/denoting/denoted/introduce/introducing
        | abbreviate/abbreviating | !call/write/writing
        | !set/put !> R [in] [L] to get/obtain/find/see | is/are called
        | the/following notation/shorthand/definition/definitions > [:] R/D""",
    "setting": """letting/substitute
        | setting/putting/taking/choosing/picking/substituting/plugging/inserting > ... R/D
        | fixing/selecting > ... R/D | !put/set/take > R [in] [L] to get/obtain/find/see
        | the/our choice/choices/substitution [of] > [,] R/D | this choice/substitution [of] > [,] R
        | the/this change of variable/variables > [,] R/D""",
    "let": "let | !fix/consider | ^given | now/then [,] given",
    "suppose": f"""suppose/supposing/assume/assumed | ^say | wlog
        | consider/treat/handle/with/to the [*] {_CASE} | ^case/subcase [#] > :/(/,/R | ^base case
        | ^induction hypothesis > :/R | are/were [also] told/given > that/R/D
        | without [any] loss of generality""",
    "choose": "!choose/pick/select/take | is/are/be chosen",
    "unless": "unless | except [for/when/if/at]",
    "otherwise": "otherwise/else/whereas/while/conversely | if not > , | on the other hand",
    "if": f"""if/when/whenever/provided/providing/assuming | as/so long as | as soon as | once > R
        | given that | ,given > R | in [the] [*] {_CASE} | at/on/over > R
        | under the [*] assumption/assumptions/condition/conditions/hypothesis/constraint
        | in/on/over/for the [*] range/region/regime/interval/domain/limit > R""",
    "exists": """there [*] exist/exists/is/are/be | we/one can/may [*] find
        | we/one can/may [*] choose/pick/select > ... [R] ... such/so that""",
    "some": """for some/suitable/certain | for a/an suitable/certain/appropriate | for at least one
        | for infinitely many
        | for > [a/an] [positive/absolute/universal/numerical] constant/constants""",
    "all": """for/over all/every/each/any/arbitrary | uniformly in/for [all]
        | ^every/each/any !> [of the] [*] [*] [N] is/are/has""",
    "for": "for > ... N/R !> which/the/this/these/our/its | for > D",
    "set of": """the [*] set/collection/family/class/number/space/subset/union/sum/supremum
            [*] of/over > ... N/R/T [,] such/with/satisfying/that/which/where/for
        | even if/when/for | to denote/mean
        | set/collection/family of all | consists/consisting of
        | event/probability that/of/where""",
    "so that": "so that",
    "such": """such that | satisfying/obeying | for which
        | that/which satisfy/satisfies/obey/obeys
        | with the property [that] | in such a way that""",
    "where": "where/wherein | ,here",
    "with": """in which | with > [*] [*] [*] R | with > D
        | update/updates/step/iterates of the form > R/D""",
    "restate": """ie/namely/meaning/equivalently | that is > ,/R/D | in other words
        | or [,] equivalently | which means | in the sense that | that is to say""",
    "reason": """since/because/using/uses/recall/recalling/noting/observing | ,as > N/R/T
        | we/have use/used | due/thanks to | follows from | which follows from
        | which holds/follows because/since | in view of | fact/facts that
        | by assumption/hypothesis | applying > [the] [*] [inequality/bound/identity/estimate] R
        | bounding/estimating > R
        | ,by/from > [the] [*] [inequality/bound/identity/estimate] R""",
    "then": "then",
    "claim": """thus/hence/therefore/so/consequently/whence/note/notice/observe/clearly/indeed
        | moreover/furthermore/but/conclude/deduce/which/giving/yielding/implying/showing
        | with this/that choice/value > ,/D
        | with equality | equality holds | it follows | in particular
        | as a result/consequence | leading to
        | this [*] gives/yields/implies/shows/means | to get/obtain/give/yield/find
        | and estimate/compute/calculate/apply/obtain/get/rewrite/bound/expand/integrate
        | and evaluate""",
    "verb": """we/you | one has/gets/obtains/can/finds/sees | it holds/is | there holds
        | give/gives/yield/yields/imply/implies/shows/becomes/tells | leads/reduces to""",
}
CUE_FINDER = Phrasebook(CUES, of_marks="mark")

# A formula after one of these words is a thing that the sentence speaks of, and is not stated.
PREPOSITIONS = word_set(
    "of to from on in at near between over into about than like against by as around under upon "
    "the a an via per towards beyond above below through within without versus vs eg case cases "
    "most least be being times after before along across either or nor whose its their"
)
# A formula after one of these is stated, if nothing else is said of it.
STATING = word_set(
    "with that and have has had get gets got obtain obtains obtained holds hold is are was "
    "satisfies satisfy obeys obey see find know both first finally similarly again always still "
    "means says states reads compute calculate write estimate bound implies gives yields derive "
    "trivially obviously actually likewise next simply follows ensures guarantees further "
    "hand inequality identity formula relation equality fact property assumption hypothesis also "
    "now"
)
# These name what is to be solved or met: "the equation", "the constraint".
CONDITION_NOUNS = re.compile(
    r"(?<!of the )\b(?:equations?|problems?|systems?|constraints?|conditions?|regions?|ode|pde"
    r"|program(?:me)?|formulation|curves?|lines?|planes?|circles?|parabola|ellipse|surface"
    r"|events?|ranges?|criterion|requirements?|ansatz|domain|rectangle|strip|dis[ck])"
    r"(?: L)?(?: (?:is|are|reads?|becomes?))?:? ?$"
)
# These name what the formula defines: "the function f(x) = x^2".
DEFINED_NOUNS = re.compile(
    r"\b(?:functions?|maps?|mapping|polynomials?|matri(?:x|ces)|vectors?|sequences?|sets?|operators?"
    r"|quantit(?:y|ies)|parameters?|constants?|variables?|kernel|functional|norm|updates?|rule"
    r"|iteration|recursion|step ?-?size|learning rate|weights?|estimator|loss|objective|model"
    r"|integrand|potential|notation|convention|distribution|class|space|point)(?: [NT])?[:,]? ?$"
)
# After a formula, these take back what it says.
DENIED_AFTER = re.compile(
    r",? ?(?:(?:which|this|that) )?(?:(?:is|are|would be) (?:\w+ly )?(?:false|wrong|absurd"
    r"|impossible|incorrect|nonsense|violated|not (?:true|valid|correct|possible|satisfied))|fails?"
    r"|(?:does|do|need|may|can|will) ?not (?:\w+ )?(?:hold|follow)|no longer holds|cannot"
    r"|has no solution)\b"
)
