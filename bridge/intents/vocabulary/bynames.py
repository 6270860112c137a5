"""Other words for a word in a creature's name. They count only where no name has the word itself.

Each line is what players say, and after the colon the words in names that it may mean.
"""

BYNAMES = """
    bones bonehead boney bony skele skelly skellie skeletal skeleton: skeleton bone bones skeletal
    zombie shambler zed deadguy: zombie drowned husk risen corpse revenant draugr shambler rotting
    zombie: pickled bloated thrall
    ghost spirit spook phantom specter: ghost spectre specter wraith phantom shade banshee allip
    ghost spirit spook: poltergeist spirit apparition shadow haunt wisp
    white: wight
    vamp bloodsucker: vampire
    bandages: mummy
    greenskin gobbo gobbie gobby gobo: goblin
    greenskin ork: orc
    hobbo: hobgoblin
    dogface hyena: gnoll
    lizard: kobold lizardfolk lizardman troglodyte basilisk salamander gecko
    lizardman lizardfolk reptile: lizardfolk lizardman lizard troglodyte
    fish fishman: sahuagin merrow locathah shark pike piranha eel barracuda
    frog toad frogman: frog toad bullywug boggard frogfolk
    ratman ratty rodent mouse rat: rat wererat ratfolk
    wolfman wolf: werewolf
    wolf warg wolfie: wolf worg warg
    bull cow: minotaur bull ox bison aurochs gorgon
    goat goatman faun: satyr faun ram
    deer antlers: stag elk hart moose
    horse: centaur nightmare pony steed stallion mare unicorn
    pig hog piggy swine: boar sow pig hog wereboar
    bear bruin: bear owlbear werebear grizzly
    cat kitty feline: cat lion lioness tiger tigress leopard panther jaguar lynx cougar cheetah puma
    cat kitty feline: wildcat sabretooth sphinx manticore
    lion: lioness
    ape monkey gorilla: ape gorilla baboon monkey girallon yeti
    bigfoot snowman sasquatch: yeti
    bird birdie: harpy eagle hawk vulture raven crow owl gull roc falcon cockatrice stirge griffon
    chicken: cockatrice
    snake serpent snek: snake serpent python viper cobra adder asp boa constrictor anaconda naga
    constrictor: python boa anaconda
    gator alligator croc: crocodile alligator caiman
    arachnid: spider scorpion tarantula
    bug insect: spider scorpion beetle scarab centipede ant wasp hornet bee mantis ankheg locust
    beetle: scarab
    crustacean lobster shellfish: crab lobster crayfish chuul
    squid octopus calamari: squid octopus kraken
    ooze blob slime goo jelly: ooze slime jelly pudding cube mould mold
    mushroom shroom fungus toadstool: myconid fungus shrieker mushroom spore sporeling
    plant: treant vine creeper shambling mound
    wyrm drake dragon: dragon wyrmling drake wyvern wyrm
    golem construct statue automaton robot: golem colossus idol statue effigy automaton construct
    statue construct: gargoyle sentinel caryatid
    construct puppet doll: marionette puppet doll scarecrow mannequin
    demon devil fiend: demon devil imp quasit dretch succubus lemure
    familiar: homunculus imp quasit
    fairy faerie fey: pixie sprite nixie dryad redcap
    witch hag crone: witch hag crone granny
    bandit brigand thug robber outlaw: bandit brigand robber outlaw highwayman footpad raider
    thief robber: looter rustler cutpurse pickpocket burglar poacher footpad
    executioner headsman hangman: hangman headsman executioner
    dwarf: duergar derro
    elf: drow
    pirate: corsair buccaneer freebooter privateer
    viking raider: reaver raider marauder
    zealot fanatic cultist: cultist zealot fanatic flagellant acolyte
    guard soldier: guardsman watchman sentry soldier legionary trooper gaoler jailer turnkey
    jailer gaoler: jailer gaoler turnkey warder
    merc sellsword: mercenary sellsword
    clown jester: jester harlequin clown fool
    chef cook: cook chef
    bartender barman: barkeep innkeeper landlord
    doctor doc physician: dr doctor physician surgeon
    prof: professor
    capn skipper: captain
    sarge sgt: sergeant
    majesty monarch: king queen
    necro: necromancer
    wizard mage wiz: wizard mage magus magister archmage sorcerer sorceress conjurer enchanter
    sorc: sorcerer sorceress
    priest priestess: cleric priest priestess abbot abbess bishop deacon prior
    healer padre: cleric
    thief: rogue
    tracker: ranger
    minstrel: bard
    knight pally: paladin
    barb: barbarian
    warrior tank: fighter
"""
