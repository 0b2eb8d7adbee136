"""Uses of the rule `subdivision`. See test_rules.py.

After the goal come the frame (signed, region, values, kept), a point, and the steps.
"""

NONE, BOTH = "1 > 0", "x >= 0 and y >= 0"
MEANS = f"x^2 + y^2 >= x*y given {BOTH}"
AT_THE_DIAGONAL = "0 | 0 | 1 | 1 | 1 | -1 | 0"
REPEATING = f"{AT_THE_DIAGONAL} | 2 | 1 | 0"


def use(goal, script, signed=BOTH, region=NONE, values="x == x", kept=NONE, point="1 | 1"):
    return " | ".join(filter(None, (goal, signed, region, values, kept, point, script)))


USES = {
    "subdivision": {
        "valid": use(MEANS, AT_THE_DIAGONAL),
        "valid, by a test": use(MEANS, "2"),
        "valid, inside a wall": use(
            f"x^2 >= y^2 given {BOTH}; x >= y", "2", region="x >= y", point="2 | 1"
        ),
        "the script is of numbers": use(MEANS, "2 | x"),
        "the script is complete": use(MEANS, ""),
        "the test passes": use(f"x^2 + y^2 >= 3*x*y given {BOTH}", "2"),
        "both halves are settled": use(f"x^2 >= y^2 given {BOTH}", AT_THE_DIAGONAL),
        "a repeat is the same": use(f"(x - 3*y)^2*x + x*y^2 >= y^3/2 given {BOTH}", REPEATING),
        "a repeat is of an earlier cell": use(MEANS, "1 | 0"),
        "the point is inside": use(f"x >= 1 given {BOTH}; x + y <= 0", "", region="x + y <= 0"),
        "a wall is flat": use(
            f"x >= 1 given {BOTH}; x*(x - 1) >= 0", "2", region="x*(x - 1) >= 0", point="2 | 1"
        ),
        "what is kept is strict": use(f"x >= 1 given {BOTH}; x*y <= 0", "", kept="x*y <= 0"),
        "the goal is weak": use(f"x + y > 0 given {BOTH}", ""),
        "the goal is defined": use(f"x/y >= 0 given {BOTH}", ""),
        "the signs hold": use("x + y >= 0 given x >= 0", ""),
        "a sign is about zero": use(
            "x + y >= 0 given x >= 0; y >= -1", "", signed="x >= 0 and y >= -1"
        ),
        "the region holds": use(f"x >= y given {BOTH}", "2", region="x > y"),
        "the values hold": use(f"x >= y given {BOTH}", "", values="x == 2*y"),
        "what is kept holds": use(f"x >= y given {BOTH}", "2", kept="x > y"),
    },
}
