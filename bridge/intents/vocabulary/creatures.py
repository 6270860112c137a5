"""How players point at a creature without its exact name."""

# Words that stand where a name could.
STAND_INS = {
    "PRONOUN": "it him her them",
    "ONE": """one guy dude fella fellow chap bloke thing creature monster enemy foe opponent
        adversary attacker assailant target baddie baddy villain fiend bastard bugger sucker fucker
        blighter wretch cur scum jerk git sod pest vermin runt creep menace abomination horror brute
        lug oaf lout rascal scoundrel knave rotter mook minion critter boy boi lad man woman lady
        figure victim quarry prey hostile asshole prick freak varmint devil captor grappler pursuer
        beastie fanatic heathen partner rival miscreant blackguard lummox monstrosity carrier
        wielder bearer soldier cretin idiot fool moron dolt goon individual person gentleman gent
        customer specimen joker clown numpty twit twerp girl lass ruffian thug bully swine prisoner
        captive ugly""",
    "ANY": "whatever whoever whichever anyone anything anybody someone something somebody",
    "FRIEND": """ally friend companion comrade buddy party everyone everybody us teammate others
        allies""",
}

# What a description can say, by the test that `bridge.intents.targets` makes of it.
QUALITIES = {
    "nearest": "nearest closest nearer closer adjacent nearby next",
    "farthest": "farthest furthest farther further far distant rearmost",
    "biggest": """big biggest bigger large largest larger huge giant hulking massive towering
        enormous tall tallest fat""",
    "smallest": "small smallest smaller little littlest tiny puny runt wee",
    "hurt": """wounded hurt injured bloodied bleeding damaged weakest weakened battered limping
        most_hurt most_wounded most_injured most_damaged""",
    "unhurt": "unhurt unwounded uninjured fresh healthy undamaged",
    "prone": "prone tripped downed fallen floored",
    "caught": "netted grappled held lassoed pinned entangled tangled webbed prisoner captive",
    "asleep": "sleeping asleep unconscious dying",
    "caster": "caster spellcaster magic_user magic_guy spellslinger spell_slinger robed chanting",
    "archer": "archer bowman shooter sniper crossbowman slinger marksman",
    "leader": """leader boss chief chieftain captain commander ringleader bbeg big_bad honcho
        warchief head_priest high_priest head_guy head_man their_master""",
    "undead": "undead corpse deadhead cadaver dead_thing dead_man dead_guy walking_dead",
    "beast": "beast animal mutt dog doggy doggo pup puppy hound canine pooch",
    "other": "other another different",
    "same": "same current previous original",
    "any": "any random",
    "free": "unengaged unoccupied",
    # It tells them apart for the player, but not in anything that the fight records.
    "unclear": "left right middle leftmost rightmost strongest toughest new",
}
# The qualities that are nouns too.
QUALITY_NOUNS = """nearest closest farthest furthest biggest largest smallest weakest caster
    spellcaster magic_user spellslinger archer bowman shooter sniper crossbowman slinger marksman
    leader boss chief chieftain captain commander undead corpse deadhead beast animal mutt dog doggy
    doggo pup puppy hound canine pooch prisoner captive cadaver dead_thing dead_man dead_guy
    walking_dead ringleader bbeg big_bad honcho warchief head_priest high_priest head_guy
    head_man their_master magic_guy spell_slinger"""

# A creature with one of these words in its name, class or type visibly has the quality.
SIGNS = {
    "caster": """shaman wizard mage sorcerer sorceress witch warlock priest priestess cleric druid
        necromancer illusionist adept acolyte enchanter enchantress conjurer magus lich hexer hag
        caster seer magister archmage arcanist warpriest wyrmpriest pyromancer summoner diviner
        oracle prophet spellbinder""",
    "archer": "archer bowman crossbowman sniper slinger",
    "leader": """leader boss chief chieftain captain commander king queen lord sergeant warlord
        alpha lieutenant baron vizier deacon master mistress matriarch overseer prince duke the
        jarl earl thane count countess baroness duchess emperor empress regent general warchief
        foreman warden abbot abbess bishop patriarch elder lieutenant sheriff governor high""",
    "undead": "undead skeleton zombie ghoul ghast wight wraith ghost vampire mummy spectre lich",
    "beast": "animal beast wolf worg dog hound hyena jackal bear boar lion tiger mastiff cur fox",
}

# Where nobody is called that, these mean whoever looks like a caster.
ANY_CASTER = ("wizard", "mage", "witch", "sorcerer", "sorceress", "necromancer")
EPITHETS = ("man", "woman", "lad", "lady", "boy", "girl", "lass", "guy", "character", "char")
PET_ENDINGS = "ies ie ey y os o s"

KINDS = {
    # A player who writes in the third person may call their own character one of these.
    "PERSON": """dwarf elf halfling gnome human hobbit fighter warrior ranger rogue thief assassin
        barbarian monk wizard mage sorcerer sorceress illusionist cleric priest priestess druid
        knight paladin bard swordsman swordswoman""",
    # Known so that one which is not in the fight is never taken for a slip of the finger.
    "CREATURE": """dragon orc goblin hobgoblin bugbear kobold gnoll ogre troll wolf worg bear boar
        rat bat spider snake skeleton zombie ghoul ghast wight wraith ghost vampire mummy lich
        demon imp golem harpy hag witch bandit cultist shaman minotaur owlbear wyvern ooze slime
        lizardman stirge gargoyle beholder drow pirate necromancer""",
}

# What may follow a creature and narrow it down. WHO in the pattern is the other party.
_NEXT_TO = "WHO|ME"
_AT = "toward|towards|at|for|on"
_FIGHTING = """attacking|fighting|engaging|threatening|menacing|hitting|harassing|bothering|facing|
    biting|mauling|holding|grappling|flanking|chasing|hurting|pestering|stabbing|engaged|
    duelling|dueling|battling|pressing|crowding|savaging|clawing|harrying|hounding|worrying|
    gnawing|chewing|troubling|assailing|cornering|pinning|bullying|beating|pounding|hassling"""
FIGHTS = f"{_FIGHTING} with|on|at? ALLY|ME"
# These end in a foe who is not the target.
SPARING = """
    ignore|forget|disregard|skip|abandon|never_mind all? about? FOE
    ANY|FOE but|except|besides FOE, switch|swap|shift|change target|aim|fire? from FOE
    leave FOE, turn|break|walk|step|duck away|off? from FOE
    can|will handle|manage|take|hold|have FOE, ALLY can deal|cope with FOE
"""
# These begin with one.
POSTPONED = "FOE later, FOE can|must|will wait|keep, FOE will have_to wait"
RELATIONS = {
    "beside": f"""
        RELATIVE? is|are|'s? standing? on|by|beside|near|with {_NEXT_TO}
        RELATIVE? is|are|'s? standing? next|adjacent|close to {_NEXT_TO}
        RELATIVE? is|are|'s? standing? in front of {_NEXT_TO}
        RELATIVE? is|are|'s? in melee|combat with {_NEXT_TO}, RELATIVE? is|'s? all over {_NEXT_TO}
        RELATIVE? is|are|'s? {_FIGHTING} with|on|at? {_NEXT_TO}
        RELATIVE has? hit|attacked|bit|stabbed|hurt|cut|struck|wounded|grabbed|has|got {_NEXT_TO}
        RELATIVE is|'s got {_NEXT_TO}
        RELATIVE? WHO|ME|I is|am|are|'s|was {_FIGHTING}|on with?
        RELATIVE? is|'s? crossing|trading WEAPON|blow with {_NEXT_TO}
        RELATIVE? is|'s? -ing at|on|with|over ALLY
        RELATIVE -ed ALLY, RELATIVE is|'s after ALLY, RELATIVE? ALLY is|'s -ing with
        RELATIVE? is|'s? up against ALLY, RELATIVE? is|'s? toe to toe with {_NEXT_TO}
        RELATIVE? is|'s? in ALLY face, RELATIVE? is|'s? giving ALLY trouble|grief|hell
        RELATIVE? is|'s? trying to VERB|eat ALLY
        RELATIVE was {_FIGHTING} with|on? {_NEXT_TO}
        RELATIVE? ALLY hit|attacked|stabbed|wounded|fights
    """,
    "nearest_to": f"""
        RELATIVE? is|'s? nearest|closest to? {_NEXT_TO}, RELATIVE? is|'s? -ing? behind FOE
        RELATIVE? is|'s? coming|heading|bearing|closing|advancing down|in? {_AT} {_NEXT_TO}
    """,
    "farthest": "RELATIVE? is|'s? at the back !of, RELATIVE? is|'s? hanging back",
    "caster": "RELATIVE cast|sling|throw spell, RELATIVE? is|'s? casting|chanting !SPELL",
    "archer": "RELATIVE? is|'s? shooting|firing at ME|us",
    "leader": "RELATIVE? is|'s? in charge|command, giving the? order",
    "mine": """
        RELATIVE? is|'s? in front !of, RELATIVE? is|'s? in|within my? reach|melee
        RELATIVE? is|'s? in my|her|his face|way, before me|her|him
    """,
    "same": """
        RELATIVE? i|she|he have|was? hit|attacked|shot|tried|missed|wounded|shooting|targeted
        from|as before|earlier|last_round|last_time|last_turn
    """,
    "free": f"""
        RELATIVE? nobody|no_one is|'s {_FIGHTING}|on with?
        RELATIVE is|'s? not {_FIGHTING}|on with? ANY, RELATIVE? is|'s? not in melee|combat
    """,
    "not_mine": f"RELATIVE? is|'s? not on|{_FIGHTING} ME",
    "prone": "RELATIVE? is|'s? lying? on the? ground|floor",
    "armed": "RELATIVE? is|'s? with|holding|carrying|wielding|has WEAPON",
    "quality": "RELATIVE is|looks|'s most? QUALITY, is|looks most? QUALITY, nearest|closest",
    "unclear": "on|to|in|at the|my? left|right|middle|rear, by|near|behind|beside THING",
}
# After "the first one", these make it whoever turns out to be first.
TO_COME = """
    that|who|which -s|-ed|will|can, to VERB|show|appear|poke|stick, through|within|past
    in|into reach|range|sight, up|down|over|round|around|across|out|in|into of? the? THING
"""
