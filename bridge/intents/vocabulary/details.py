"""How, where and when something is done, and the orders that are no action."""

from bridge.combat.declarations import Manner, Pace

_BLOWS = ("attack", "shoot", "charge")
# Each manner, the actions that it can go with, and its patterns.
MANNERS: dict[Manner, tuple[tuple[str, ...], str]] = {
    "half_move": (("move",), "half move|speed"),
    "step": (("attack", "shoot", "cast", "move"), "5 FEET? step, step 5 FEET"),
    "hasty": (("disengage",), "hasty|hastily|run|sprint|bolt|flee, full speed, flat out"),
    "fighting": (("disengage",), "fighting|careful|carefully|cautiously|slowly|safely|guard"),
    "flank": (("attack", "move"), "flank"),
    "rear": (("attack",), "from behind, from the? rear, rear attack, in the back, behind FOE"),
    "back_attack": (("attack",), "backstab, back stab|attack"),
    "sneak_attack": (("attack", "shoot"), "sneak attack"),
    "subdual": (
        _BLOWS,
        """subdual|subdue|nonlethal|pommel, non lethal|lethally, flat of, knock FOE? out
        knock FOE unconscious|senseless, take FOE alive""",
    ),
    "full_attack": (
        ("attack", "shoot"),
        "full attack, full_round, all|both ... attacks, flurry, rapid shot, twice",
    ),
    "defensively": (("attack", "cast"), "defensively, on the defensive"),
    "delay": (("hold",), "delay, go last, go|act after"),
    "break": (("escape",), "break|tear|rip|burst|snap ... net|lasso|rope|snare, strength"),
    "cut": (("escape",), "cut|saw|slice|hack"),
    "drag": (("grapple",), "drag|haul"),
    "pin": (("grapple",), "pin"),
    "follow": (("bull_rush",), "follow, as far, keep pushing"),
    "two_hands": (
        ("attack", "charge", "disarm", "sunder", "grapple"),
        "two handed !WEAPON, with|in both|two hand",
    ),
    "lethal": (("attack", "grapple"), "lethal|lethally, real damage, to kill"),
    "concentrate": (
        ("turn",),
        "maintain|concentrate|continue, keep|hold ... at bay, keep|keep_up ... turning",
    ),
    "exclude_self": (("channel",), "exclude|except|not|without|skip ... ME, leave ME out"),
    "negative": (("channel",), "negative"),
}
TWO_WEAPONS = """
    two|both|dual weapon|blade|wield|sword|dagger|axe, off hand, offhand, in each hand
    in one hand, WEAPON in the? other $, hand MELEE
"""

UNARMED = """
    punch|kick|headbutt|slap|slug|uppercut|haymaker|roundhouse|dropkick|unarmed|barehanded
    knee|elbow FOE, bare hand|fist
"""

EMPTY_HANDS = "unarmed|barehanded, bare|empty hand"

PACES: dict[Pace, str] = {
    "run": "run|sprint|dash|race, full speed|tilt|pelt, top speed, flat out, x 4",
    "jog": "jog|trot|hustle, double move|time, x 2",
    "normal": "walk, normal speed|pace|charge",
}

COMPASS = {
    "n": "north northward northwards n",
    "ne": "northeast north_east ne",
    "e": "east eastward eastwards e",
    "se": "southeast south_east se",
    "s": "south southward southwards s",
    "sw": "southwest south_west sw",
    "w": "west westward westwards",
    "nw": "northwest north_west nw",
}
AWAY = "away|back|backward|backwards|from|retreat|flee|distance"
TOWARD = "forward|closer|advance|ahead|approach, move|step|go up|in"

# What a held action can wait for. The first that fits wins.
EVENTS = {
    "casts": "cast|chant|spell|magic|incantation",
    "nears": """
        within|near|nearer|closer|close|approach|adjacent|reach|range|charge|advance|engage|arrive
        come !through|out|around|round|back, next to, move|step|run|get toward|towards|up|in
        get here
    """,
    "attacks": "attack|swing|strike|hit|shoot|fire|bite|stab|lunge|hurt|touch, go for|after",
    "falls": "fall|die, drop $, go down",
    "moves": "move|run|flee|leave|retreat|step|budge|bolt|escape|withdraw|twitch, get|stand up",
    "acts": "act, go $, do anything|something, has gone|acted, take ... turn, try anything",
}
# What is done to the one who is watched. The rules watch only what it does itself.
SUFFERS = """
    gets|get|got hit|hurt|attacked|wounded|injured|struck|damaged|charged|grabbed
    is|are|am hit|attacked|struck|charged|grabbed, take any|more? damage|hit
"""
AILS = "is|are|am hurt|wounded|injured|damaged"
FOR_A_CHARGE = "against|versus|for|receive|meet ... charge|charger"
# What is waited for in passing.
PAUSES = "breath moment beat heartbeat instant second gap opening lull pause"
# Conditions under which the first plan is no good, and those under which it still is.
GONE = """
    dead|die|down|dropped|drop|fall|gone|killed|slain|destroyed|finished|unconscious|toast|dies
    beat ME|me to, finish|drop FOE, get FOE first, kill FOE, out of range|reach|sight|it, too far
    wrong|surrender|fail|flee|blocked|impossible|illegal, run|move|get away|off, too close|near
    runs $, steal ... kill, nothing left, lost sight
    taken|dealt care|with|out, had it, fallen|felled, out of her sight, has|in|behind cover
"""
FEASIBLE = """
    can|able|possible|allowed|alive|still|standing|ok|okay|my_turn|god|luck|lucky
    is|am|are|'s ... range|reach|up|close|near|there|loaded
"""

KEEP = """
    keep|keep_on|keep_up|keeps_up|keeps_on|continue|carry_on to? -ing|attack|shoot|fire|WEAPON|at
    every|each round|turn, from now on, always, standing order, rest of the fight|combat|battle
    until further notice
"""
CANCEL = """
    cancel|scratch_that|strike_that|belay_that|cancel_that|scrap_that|ignore_that|disregard_that
    forget_that, take that|it back, retract|undeclare|rescind
    clear|drop|forget|ignore|scrap|withdraw my|all standing|last? order|action|declaration|plan
    stop|quit dodging|shooting|attacking|firing|that
"""
NO_DODGING = "stop|quit dodging, cancel|drop|forget the|my dodge|dodging"
KEEP_SPELL = """
    keep|save|finish|hold|maintain on? to|onto? my|her|his|the? spell|concentration
    always ... concentrate|concentration
"""
LOSE_SPELL = "let ... spell go|fizzle"
CALL_OFF = "call off ... spell|SPELL, call ... spell|SPELL off, abort ... spell|SPELL, stop casting"
# Standing orders that are a yes, or with a negation a no.
HABITS = {
    "give_way": """
        always|never give way, always|never let FOE ... past|by|through, always|never step aside
    """,
    "drop_weapon": "always|never drop WEAPON",
    "follow": "always|never follow !ALLY",
}
OPPORTUNITY = "aoo, attack of opportunity, opportunity|opp attack"
OPPORTUNITY_USES = ("trip", "disarm", "grapple", "sunder")

OFTEN_MISTYPED = """attack stab slash swing strike shoot fire reload throw cast move close charge
    disengage withdraw withdrawal retreat dodge evade defense defensively brace hold ready delay
    drink potion stand hide sneak climb grapple wrestle escape overbear tackle trip disarm lasso
    shove overrun sunder undead rebuke bolster channel pass nearest closest again until within
    otherwise fighting backstab crossbow sword dagger arrow scroll total rush turn with smash
    heal cancel same engage instead"""
