"""Gear, scenery, and the world outside the game."""

from typing import Literal

_SWORDS = "sword scimitar rapier falchion sabre saber cutlass katana claymore"
_POLEARMS = "glaive halberd guisarme ranseur pike bardiche spear"
# A loose word for a weapon, and the endings of the names that it may mean, likeliest first.
WEAPON_WORDS = {
    "sword": _SWORDS,
    "blade": f"{_SWORDS} dagger knife axe",
    "steel": _SWORDS,
    "knife": "knife dagger",
    "dagger": "dagger knife",
    "dirk": "dagger",
    "shiv": "dagger",
    "bow": "longbow shortbow bow",
    "arrow": "longbow shortbow bow",
    "shaft": "longbow shortbow",
    "bowstring": "longbow shortbow bow",
    "crossbow": "crossbow",
    "bolt": "crossbow",
    "quarrel": "crossbow",
    "bullet": "sling",
    "slingstone": "sling",
    "slingshot": "sling",
    "axe": "axe",
    "ax": "axe",
    "hatchet": "handaxe axe",
    "tomahawk": "handaxe",
    "chopper": "axe",
    "cleaver": "axe",
    "sticker": "dagger spear",
    "stiletto": "dagger",
    "poniard": "dagger",
    "arbalest": "crossbow",
    "lance": "lance spear",
    "mallet": "hammer maul",
    "bludgeon": "club mace",
    "greatblade": "greatsword",
    "zweihander": "greatsword twohanded",
    "hammer": "hammer maul",
    "mace": "mace morningstar",
    "club": "club",
    "cudgel": "club",
    "staff": "staff",
    "quarterstaff": "staff",
    "stick": "staff club",
    "spear": "spear javelin pike trident",
    "polearm": _POLEARMS,
    "javelin": "javelin",
    "dart": "dart blowgun blowpipe",
    "blowgun": "blowgun blowpipe",
    "blowpipe": "blowgun blowpipe",
    "lariat": "lasso",
    "lasso": "lasso",
    "net": "net",
    "mesh": "net",
    "noose": "lasso",
    "whip": "whip",
    "bola": "bola bolas",
    "flail": "flail",
    "fist": "fist unarmed unarmedstrike",
    "weapon": "",
}
ITEM_WORDS = {
    "potion": "potion elixir draught",
    "elixir": "potion elixir",
    "draught": "potion draught",
    "philter": "potion",
    "tonic": "potion",
    "remedy": "potion",
    "phial": "acid holywater oil potion",
    "scroll": "scroll",
    "wand": "wand",
    "oil": "oil",
    "molotov": "oil",
    "firebomb": "oil fire",
    "acid": "acid",
    "holywater": "holywater",
    "flask": "oil acid holywater fire",
    "vial": "acid holywater oil potion",
}
MISSILES = ("arrow", "bolt", "quarrel", "shaft", "bullet", "slingstone", "dart")
# The items that are thrown to do harm.
FLASKS = "oil acid holywater fire molotov firebomb flask vial phial"
# After one of these, "it" is the weapon just spoken of and not the foe.
HANDLING = """throw hurl fling toss cast reload load crank set brace plant drag draw pull gather
    raise lift heft whirl spin twirl swing level aim point bring send let drop give"""
# With one of these, a potion may go to somebody else.
GIVING = "give feed pour administer dose tip trickle force throat lip teeth mouth"
# Whom a spell is for, by a word in its name, where the rules do not list it. Others are for foes.
SPELLS_FOR: dict[Literal["self", "ally", "allies"], str] = {
    "self": "blur mirror blink dimension expeditious alter disguise true detect",
    "allies": "haste prayer mass",
    "ally": """barkskin stoneskin armor shield protection sanctuary invisibility fly levitate aid
        resist endure enlarge remove restoration cure heal guidance strength grace endurance""",
}
SHEATHS = "boot belt sheath scabbard sleeve hip quiver pack strap loop back saddle"
# What a foe can have taken from it, or broken, besides its weapon.
BELONGINGS = ("shield", "wand", "scroll", "potion", "symbol", "amulet", "armor", "rod", "orb")
# These strike from afar and are still not shot.
LASHES = ("whip",)
# Weapons whose use is an action of its own, where the ruleset has it.
ENTANGLING = ("net", "lasso")

NOUNS = {
    "BODY": """head skull face neck throat chest gut belly stomach rib side flank arm hand wrist
        leg knee kneecap ankle shin eye heart shoulder jaw nose groin spine hide flesh snout torso
        thigh wing tail brain ass butt arse crotch nuts back_of_the_head forehead temple ear mouth
        elbow calf hamstring kidney midriff hip muzzle maw paw shell carapace jugular claw pincer
        tentacle beak fang""",
    "THING": """rope chain chandelier brazier torch lantern lamp candle campfire fire flame ember
        coal ash sand dirt dust mud gravel pebble rock stone boulder log branch tree bush vine
        root table chair stool bench barrel keg cask crate box chest sack bag basket bucket pot
        pan cauldron kettle bottle mug tankard plate tray shelf bookshelf bookcase book cabinet
        bed door doorway gate portcullis window shutter wall pillar column statue altar idol
        throne beam rafter support ceiling roof floor ground stair staircase ladder bridge plank
        railing balcony ledge cliff pit hole well trapdoor hatch lever switch winch crank wheel
        lock latch bar bell gong horn drum whistle curtain tapestry banner flag rug carpet cloak
        blanket sheet tarp canvas tent sail mast anchor boat raft oar cart wagon horse mule pony
        saddle rein hay straw haystack grass reed brush leaf water river stream ford pond puddle
        ice snow grease soup stew ale wine flour pepper salt meat ration food bread cheese bone
        coin gold silver purse pouch gem jewel key map mirror crystal orb amulet necklace ring
        coffin sarcophagus tomb grave urn vase jar cage cell trap tripwire snare caltrop marble
        spike hook pole beehive hive nest stalactite rubble debris smoke fog dam sluice fence post
        sign belt boot hat helmet trouser pants backpack pack body sconce fireplace hearth forge
        anvil furniture tunnel corridor passage hall hallway entrance exit archway arch cave
        corner room shadow cover hill slope bank path road building hut house tower barricade
        circle rune totem mechanism shield symbol lute cobweb mushroom bowl brick handful powder
        rigging lid slab rockslide avalanche scree ramp chimney keystone barge cargo crane dock
        pier gangplank fountain pool lava censer incense icicle pew font bellows hinge strap cord
        line cable pulley counterweight platform scaffold deck chasm ravine mill millwheel
        millstone minecart prop timber loft hoist brake rail track shaft crowbar dais plinth
        pedestal parapet battlement rampart moat drawbridge gallery hedge thicket undergrowth
        bramble bracken fern stump ditch trench gully ridge outcrop crag overhang alcove niche
        pantry cellar attic counter oven trough stall awning cloth tablecloth sunburst gunpowder
        steps stairs railings banister porch bomb smokebomb pile heap obelisk
        monolith camel goat donkey ox sheep chicken dune sinkhole thatch stack woodpile ledge
        waterskin scaffolding crucible kiln mould tank plug apple fish frame wedge milestone
        coracle alder""",
}

OUTSIDE = {
    "OFF_TABLE": """brb afk bio bathroom toilet loo restroom mic microphone headset headphone
        webcam camera cam audio mute muted unmute discord zoom skype vtt foundry browser chrome
        firefox tab laptop computer pc phone tablet ipad battery charger wifi internet router
        connection lag laggy lagging reboot restart refresh reconnect disconnected crashed froze
        frozen screen keyboard mouse macro token sheet chat app page link email message text dm_me
        pizza snack dinner lunch supper takeout takeaway delivery coffee tea beer soda chips
        sandwich fridge oven microwave stove kitchen dishes laundry doorbell kid baby toddler son
        daughter wife husband partner girlfriend boyfriend mom mum dad roommate neighbor neighbour
        cat kitten mailman car bus train traffic store shop gym office job meeting shift school
        homework exam class dentist doctor bedtime tonight tomorrow weekend monday tuesday
        wednesday thursday friday saturday sunday session campaign xp irl movie tv netflix youtube
        music volume stream_is dice desk sofa couch trash bins rent card bill errand minute min
        mins hour sec o'clock pm headache nap refill smoke_break a_drink a_bite a_break
        the_door_brb real_quick be_right_back gtg g_2_g post thread forum travelling traveling
        vacation holiday bot npc window_sorry wrong_window wrong_chat wrong_channel birthday week
        heads_up level_up long_day commute shower nappy diaper ping dc_ed afternoon schedule
        telephone teatime supermarket earbuds modem hotspot""",
}
