"""The verbs of a fight.

Most keys are actions. The others are senses that become one action or another with the scene:
`strike` (by weapon), `hurl`, `heal`, `retreat`, `flee`, `draw`, `first_aid`, `pick_up`, `stow`,
`release`, `free`, `same`, and `gesture`, which is colour unless it is all that was said.
Where several patterns fit, the one that accounts for the most words wins.
"""

_AT = "at|on|into|against|toward|towards|upon|onto"
_FOE = "FOE|BODY"
_THROW = "throw|toss|hurl|lob|chuck|fling|pitch|heave|yeet|launch|flick|sling|huck"
_GO = "move|go|walk|step|run|jog|head|hurry|dash|sprint|stride|advance|get|come|race|march|edge"
_STRAY = """shift|scoot|circle|slide|shuffle|crawl|rush|dart|scramble|swim|wade|slip|duck|dive|fly|
    scurry|sidle|hustle|stroll|leap|jump|hop|back|inch|saunter|amble|trot|limp|stagger|stumble|
    lumber|trudge|stump|scamper|scuttle|skip|wander|drift|tumble|roll|hobble|stalk|bound|nip|
    skirt|plod|waddle|traipse|mosey|hasten|clank|tramp|slog|scooch|skitter|lope|canter"""
_HURTLE = """run|sprint|barrel|dash|race|hurtle|storm|thunder|fly|pelt|rush|tear|bound|pound|career|
    gallop|surge|stampede"""
_ARSE = "ground|floor|ass|arse|butt|backside|feet|back|dirt|mud|face|deck"
_KNOCK = "knock|bowl|bear|barge|slam|force|throw|wrestle|push|shove|bash|drive|bring|put|pull"
_BLOWS = """hit|whack|thwack|wallop|smack|bash|smash|clobber|bonk|thump|pummel|pound|batter|beat|
    crush|brain|club|cut|slice|chop|carve|hew|gut|skewer|impale|pierce|poke|prod|jab|stick|
    shank|shiv|punch|kick|headbutt|elbow|knee|slap|slug|deck|bite|claw|maul|gore|rend|behead|
    decapitate|bludgeon|hammer|spear|knife|lash|whip|flog|clout|belt|bop|biff|twat|clock|crack|
    split|stomp|shatter|squish|smush|smoosh|splatter|rap|buffet|belabour|belabor|thrash|skelp|sock|
    swack|thwap|whap|bosh|conk|clonk|clunk|donk|mince|fillet|shred|maim|mangle|gash|gouge|nick|
    pulverize|pulverise|pulp|tenderize|tenderise|flay|scourge|whup|slosh|slam|swat|swipe|lunge|
    rake|sting|mash|splat|squash|eviscerate|disembowel|dice|whomp|lamp|axe|flail|mace|
    kneecap|hamstring|blackjack|cosh|sap|chin|nut|larrup|wap|spank|paste|cream|shellack"""
_KILL = """kill|slay|finish|murder|destroy|end|waste|wreck|dispatch|fight|target|focus|punish|
    assault|assail|gank|murk|execute|obliterate|annihilate|hurt|damage|delete|wound|
    butcher|slaughter|massacre|demolish|clap|merk|harm|injure|vanquish"""

# Phrases that name an action outright.
PLAIN = {
    "strike": f"""
        attack, full attack, sneak attack, power attack, back attack, counterattack, retaliate
        {_KILL} off|on? FOE, hit FOE, take FOE out, take out|on FOE, return the favor|compliment
        nonlethal|subdual damage? on|to|at|versus FOE
        fight defensively|back, coup de grace, subdue FOE, knock FOE out|unconscious|senseless $
        knock FOE out with|cold, knock out FOE, let FOE have it, keep fighting, press the attack
        have another go|crack|swing at FOE, lay|knock FOE out, put FOE down $, hit back
        give FOE ... beating|thrashing|hiding, beat up FOE, finish ... job, keep ... pressure
        mess|fuck|rough FOE up, go to town, go ham, hit with WEAPON, hit again, fight $, keep_on FOE
        give FOE MELEE, kill|slay|murder|destroy $, go berserk|wild|nuts|crazy|apeshit, lay about
        go on the? attack|offensive, give as good, answer|repay|return ... blow
        answer|reply|respond|repay FOE? in kind, have|take another|a crack|bash|whack at
        see to FOE, sort FOE out, sort out FOE, do FOE in $, polish|see off FOE, polish FOE off
        put FOE out of ... misery, send FOE to ... grave|hell|maker, pile|weigh|wade into FOE with
    """,
    "attack": f"""
        stab, slash, swing, strike, smite, cleave, hack, thrust, backstab, back stab, riposte, melee
        flurry, two weapon, dual wield, {_BLOWS} out|away|down|up? at|into|through|on? {_FOE}
        go for BODY, lunge for FOE|BODY, run FOE through
        cut|strike|chop|mow FOE down, lay|tear|rip|lace into FOE
        wail|whale on FOE, bring WEAPON ... down|around|across|round, have at FOE|you
        take ... head off
        drive|plunge|sink|bury|ram|put|stick|slide|slip|jam|plant|shove WEAPON ... in|into|through|
        between {_FOE}, shield bash, land|deal|deliver|aim ... blow, lash out, lop ... head|arm
        slit ... throat, cave ... skull|head, throw punch, trade blows
        take ... swing|stab|swipe|whack|crack
        go for ... BODY, stabby
        give FOE ... BODY|pointy|whack|smack|poke, open FOE ... BODY
        bring MELEE ... on|onto|into FOE, catch FOE ... with MELEE
        whirl|sweep|swing|drive|ram|haul|heave|whip MELEE ... at|around|round|into|across
        slam|smash|crack|bash MELEE ... into|on|against|across FOE|BODY
        roundhouse|uppercut|haymaker|backhand|hook|knee|fist|boot|elbow at|to|in|into|on FOE|BODY
        punch|kick|headbutt $
        stunning fist, whirlwind|spring attack, roundhouse|uppercut|haymaker|dropkick
        go for the? throat|eye|head|gut|heart|kill|jugular
        give FOE ... thump|wallop|kick|clout|bash|thwack|jab|slap|cut|punch
        take|cut|chop|lop ... BODY off, off with ... head, run|drive|send MELEE at|through FOE|BODY
        cave|stave|bash|smash in FOE, take MELEE to FOE, lay MELEE|whip across|into FOE
        wail|whale|beat|pound away? on|at mine|FOE, thump|hit|whack|smack|bash|stab mine
        MELEE come|fall|crash|swing down|round|around|over
        carve|slice|chop|cut|hack FOE up, clean FOE clock, ring FOE bell, open FOE up
        knock FOE block|teeth|BODY off|in|out, cross|trade sword|blade with FOE
        feed FOE MELEE, let FOE taste|feel|eat MELEE, part FOE from ... head
    """,
    "shoot": """
        shoot, fire !is|damage, snipe, loose, open|return fire, let fly|loose, take ... shot|potshot
        let MISSILE|WEAPON|stone|rock|one fly|loose, let go at FOE
        put|send|sink|plant|release|launch|unleash MISSILE, ranged attack
        plink|plug|pepper|feather|pincushion|pelt away? at? FOE, pick FOE off, pick off FOE
        shot at|on FOE, put MISSILE in|into|through|between FOE|BODY
        put one in|into|through|between FOE|BODY, get|have ... shot at|on
        MISSILE at|for|into FOE, sling THING|WEAPON? at FOE, sling stone|rock|pebble|bullet, pew
        pull|squeeze|press the trigger
        MISSILE go|fly|speed|streak|hiss ... at|for|to|toward|towards FOE
        send javelin|dart|spear at|to|toward|towards FOE
        rapid shot, volley, line up ... shot, MISSILE fire, draw a bead
        blow WEAPON, MISSILE in|to|through FOE|BODY, fill FOE with|full ... MISSILE
        send WEAPON? ... MISSILE, unload on|at|into FOE, potshot, another MISSILE|shot
        let ... string go, release ... string|bowstring, give FOE MISSILE, draw and? loose, manyshot
        many shot, multishot
        ping|wing|bean|nail|twang ... at FOE, twang|thwip
        bounce|whirl|whip|zing|wing ... stone|pebble|bullet|rock at|off FOE
        stone|pebble|bullet|needle for FOE, give FOE one between
        take ... pop at
        stick|lodge|bury|park|drill|slot MISSILE in|into|through FOE|BODY
        empty|discharge RANGED, discharge at FOE, draw on FOE, get ... shot off, squeeze off
        skewer|nail|pin FOE with MISSILE, puff|spit dart|needle, headshot
    """,
    "hurl": f"""
        {_THROW.replace("|sling", "")} WEAPON !aside|away|down, sling WEAPON at|into|toward
        send WEAPON ... flying|spinning|whirling
        whirl|spin|twirl RANGED, tomahawk FOE, WEAPON throw|toss
        cast javelin|spear|dagger|knife|axe|handaxe|dart
    """,
    "reload": f"""
        recharge RANGED, draw|haul|pull|winch back ... crossbow, reload
        load|crank|cock|span|wind|rewind|recock|winch up? WEAPON, load up? $, re load
        load|slot|fit|slap|crank ... bolt|quarrel !{_AT}|in|through, fresh|new bolt|quarrel $
        put ... bolt in|into WEAPON
        bolt|quarrel in|into RANGED, get RANGED loaded|reloaded, wind|crank|cock ... back|up $
        load|loading $, rearm, crank|wind|work windlass|cranequin
        put|load|place|fit ... MISSILE in|into RANGED, crank $
        drop|bed|seat|lay|slide|set|slip|place|thumb ... bolt|quarrel in|into|on groove|channel|slot
        slot|fit|seat|load|put|get ... fresh|new|another bolt|quarrel in $
        put|drop|fit|load ... stone|bullet|pebble in|into sling, get|put ... arrow on string
        feed|prime|reset|respan|restring RANGED, feed RANGED MISSILE, work ... crank|winch
        get RANGED ready|cocked again, haul|winch|wind|crank ... string back
    """,
    "throw": f"""
        {_THROW}|splash|smash|shatter|break|send|cast ... FLASK, FLASK {_AT}|to? FOE
        FLASK go|fly|sail|arc|tumble ... {_AT}|for|to FOE
        douse|splash|soak|drench|hit|pelt|spray|sprinkle FOE with|in FLASK
        sprinkle|pour|dump|use|empty FLASK {_AT}|over FOE
        dash|empty|slosh|bowl|wing|whip FLASK at|over|into FOE|BODY, baptize|baptise|anoint FOE with
    """,
    "cast": """
        cast !about|around|off|aside|FLASK|WEAPON|THING, SPELL, put ... to sleep
        begin|start ... spell|incantation
        use|invoke|unleash|weave|channel|chant|pray|conjure|call|drop|throw|fire|shoot|launch|hurl|
        send|loose|lob|pop|prepare|summon|sling|lay|toss|release|spin for|up|off|down|upon? SPELL
        hit|blast|zap|nuke|catch|target|attack|shoot|trap|finish|kill|heal|touch WHO|ME ... with|
        in SPELL, cast ... OWN_SPELL, cure|heal on WHO|ME, OWN_SPELL, put|throw|bring up OWN_SPELL
        protect|defend|ward|help|bless|buff WHO|ME with OWN_SPELL, turn|make WHO|ME HINT|OWN_SPELL
    """,
    "heal": """
        heal|cure|mend up? WHO|ME, heal|cure up? $, patch WHO|ME up, patch up WHO
        lay ... hand on ALLY|ME, lay on hand, pray for healing, healing on|for|to ALLY|ME
        top ALLY|ME up|off, top up|off ALLY
        fix ALLY|ME up, give ALLY ... heal|healing, heal|cure someone|somebody
        healing|heal|cure spell
    """,
    "first_aid": """
        first aid, bandage, stabilize|stabilise, bind|dress|tend|staunch|stanch|treat ... wound
        stop|staunch|stanch ... bleeding, heal check, tend to? ALLY
        get|break out? bandage, sew|stitch ALLY up
    """,
    "move": """
        move, half|full|double move, jog, sprint, walk, run, reposition, advance, relocate
        5 FEET step, take|get|find|seek ... cover, keep ... distance
        hoof|leg|book it toward|towards|to|over, back NUMBER FEET? $, make tracks
    """,
    "close": f"""
        close in|up? with|on|to|into|upon WHO|melee|range|contact|combat, close in? $, close FOE
        close the? distance|gap|ground, engage, close to engage, intercept FOE, close in|up
        {_GO}|wade in|up? in|into|to melee|contact|combat, {_GO} up|over|in? to|on FOE
        {_GO} up? next|adjacent to FOE, {_GO} up? in|into FOE face, square up|off ... FOE
        {_GO} toe to toe, {_GO} in|into|within reach|range of FOE, get stuck in, confront FOE
        {_GO}|{_STRAY} up? close|closer? to FOE $, get up? close to|with FOE, get in there
        close on FOE, go|step|move ... meet FOE, get to grips, get|be|move ... in|into melee
        keep FOE busy, tie FOE up in melee
        get|move|step|come within|in|into ... range|reach|distance of FOE
        join ... melee|fight|fray|scrum|brawl, close with|on NUMBER
        get up? in|into FOE ... face|grill
        get|go|move|step within|into ... sword|arm|striking|stabbing reach|range|distance
        walk|march|stride right? up to FOE, base FOE, get into base contact, tie FOE up in combat
    """,
    "charge": f"""
        charge, rush at? FOE, {_HURTLE} ... at FOE, run FOE down, run down FOE, leeroy
        full tilt|speed|pelt at|toward|towards|into FOE
        barrel|hurtle|storm|thunder|stampede|gallop toward|towards FOE
        {_HURTLE} ... straight|headlong at|for|into FOE, bum rush, launch ME at FOE
        bear down on FOE, break into ... run|sprint ... at FOE, straight at|for FOE
        throw|hurl|fling ME ... at FOE, make a run at FOE, ride down FOE
        make|head|go for FOE at a run|sprint, running|flying attack
        go|come in? at ... gallop|tilt|pelt
        go for|at FOE at full|top speed|tilt, go|make|head for|at FOE at ... run|sprint|gallop
        gallop|thunder|hurtle|barrel|storm|stampede into FOE, run FOE through at ... run
        take a run at FOE, take ... run up, go|come flying|barreling|barrelling at|into FOE
    """,
    "disengage": """
        disengage, disengagement, withdraw, withdrawal, fighting retreat|withdrawal|disengagement
        break off|contact, get|step|back|move|pull|slip|break out|away of|from melee|combat|reach
        get|step|back|move|pull|slip|break out of fight, leave melee|combat|fight
        hasty retreat|disengage|disengagement|withdrawal, extricate|extract ME
        get|step|back|move|pull out of FOE reach|range|melee, break from FOE, peel off|away $|from
        tumble past|out|away, get|move|step|back out|away without provoking
        want|get out of ... melee|combat|fight
        get ME out of FOE? reach|range|melee
    """,
    "retreat": """
        retreat, back off|away|up|out|down, fall|pull|drop back, backpedal, give ground, break away
        get|step|edge|inch|ease|slip|move|pull|walk|shuffle|creep away, back|step|ease ... away
        put ... distance|space between, get|make|gain ... distance|space, tumble away|out|back
        back toward|towards|slowly, get clear, step|jump|hop|leap|skip back from FOE, time to leave
        leave $, get out $, pull out $, beat ... retreat, retire, yield ground
        disentangle|remove ME from melee|fight|combat, bow out, make ... exit
        give FOE ... room|berth, open ... distance|range|gap
    """,
    "flee": """
        flee, run away|off, run for it|life, run for ... life|hills, bolt $
        leg|book|hoof|peg it !after|toward|towards|to|over|at
        get ME? ... out of here|there, turn tail, turn and? run, make a run|break for, bug out
        scram, skedaddle, scarper, bail $, run like hell, hightail, get the hell out|away, gtfo
        run|sprint|dash|bolt|scramble from FOE, sprint|dash|bolt|scramble|race away, nope out
        run ... away, peace out, take to ... heel, head for the hill, turn ... flee|bolt
        run screaming, outta here, out of here, make ME scarce, cut and? run, book $
        turn|cut and run|flee|bolt
        do a runner, make like a tree, vamoose|absquatulate|abscond, show ... heel
        run the other way, get out of dodge
    """,
    "dodge": """
        dodge, duck and? weave, bob and? weave, avoid getting|being hit, try not to get hit
        avoid all|any ... attack|blow, stay light on ... feet, get out of the way
        concentrate|focus on dodging|ducking, concentrate|focus on not getting|being hit
        try|trying not to die, just parry, stay alive, try|trying to? survive, just survive
        dive|jump|leap|roll|twist|duck aside|clear, dive|jump|leap|roll out of the way
        duck|bob|dodge and weave
        turn|knock|bat ... blow aside
        make ME hard|difficult to hit, be|stay|make ... moving|hard|small target
        keep ME alive, not get|be hit $
    """,
    "evade": """
        evade, evasion, evasive, focus|concentrate on avoiding|evading
        keep|stay out of FOE reach|way, keep|stay out of the way of FOE
        concentrate|focus on not getting|being hit by FOE
        go|stay|get on? defensive against|versus FOE, parry FOE, avoid FOE attack|blow|swing|claw
        keep FOE from hitting, focus|concentrate on defense|defending against|versus FOE
    """,
    "total_defense": """
        total|full|all_out defense|defensive, go|stay|play|get on? it? defensive|defense|defensively
        defend ME? $, defend ME, turtle, focus|concentrate on defense|defending, defensive stance
        full parry, on the defensive, all|pure|only|max defense, defense only|$, cover up $
        hunker down, nothing but defense|defend, total|full d $
        only|just block|parry|defend, all I do is block|parry|defend
        shield up $, shell|button up, get|stay|hide|shelter|sink|crouch behind my|her|his shield
        go|play|stay ... turtle
    """,
    "set_weapon": """
        set|brace|plant|ground|couch WEAPON, brace !BODY|THING|ME
        set ... against|for|versus ... charge
        brace|ready|prepare ... against|for|versus ... charge, receive ... charge
        set|plant|ground|dig|jam ... butt, ready|lower|level WEAPON ... receive|meet
        set|brace|plant|ready|lower|level WEAPON ... against|for|versus|receive|meet ... charge
        WEAPON set|braced|planted, WEAPON ready|out|up|level to receive|meet, ready to receive
        meet ... charge with WEAPON, set WEAPON, anti charge, brace for
        lower|level spear|pike|polearm and? await|wait, put|stick|dig|jam WEAPON in|into ground
        dig in against|for ... charge, let FOE run onto|into WEAPON
        plant|ground|wedge|jam|brace ... heel|end|butt of WEAPON
    """,
    "hold": """
        hold my|her|his? action|attack|shot|fire|turn|swing|spell|strike|blow, hold $, hold off $
        ready an|my|her|his? action|attack|shot|strike|swing, ready to, ready $, delay, overwatch
        readied|held action|attack|shot, hold for|and, wait for|to, hold|ready SPELL, go last
        go|act after ALLY, bide ... time, cover THING with RANGED
        keep RANGED ... trained|levelled|leveled|aimed|pointed, wait and? see, hold until
        save ... action|shot, let WHO go|act|move first, let FOE come, stand ready to, wait on WHO
        drop|lower|move|push init|initiative
        go|act later|last, counter whatever|anything
        readying, postpone|defer ... action|turn, ready and
        ready A|NOUN? trip|disarm|grapple|charge|sunder|shot|swing|attack|strike|blow|bull|heal|cure
        be|get|stay ready to, await FOE, hang|hold on to my_turn
        hold|delay|ready|save my_turn, act after WHO
        hang fire, keep|save ... my_turn|action, drop|move|put ME ... init|initiative
        stay my|her|his hand, sit on SPELL, hang|hold on to SPELL, lie in wait
        stand|be|stay|go on overwatch|standby, reserve ... action|shot|attack
        let ALLY cast|shoot|attack|swing first, see what FOE do first
        bank|pocket ... action|my_turn
    """,
    "use": """
        drink|quaff|chug|swig|gulp|down|swallow|sip|pop|uncork|neck|imbibe|slam|take down? ITEM
        use|read|activate|apply|unroll|wave|point|zap|fire|trigger|invoke|unfurl from? ITEM, quaff
        set off ITEM, tap|touch WHO|ME with ITEM, drink $, use ... ITEM
        give|feed|administer|pour|force|tip ALLY|PRONOUN? potion, knock|toss|throw back ITEM
        cast ... from|off|with|using ITEM, zap|blast|hit|heal WHO|ME with ITEM, potion|wand|scroll
        glug|knock|guzzle|slurp|drain|sink|consume|eat|scull|skull|slug|crack down|back|open? potion
        down|drain|drink|swallow|gulp ... vial|bottle|content, bottoms up, pour potion
        knock|toss|throw|tip potion back|down, take|have ... swig|sip|gulp|drink of
        drink|quaff|chug|swig healing|heal|cure|health
        point|aim|level|fire|wave ITEM at, burn|spend|use|expend ... charge from|off|of wand
        charge from|off|of wand, wand charge, have potion $
        get potion down, crack|break|pop open potion|scroll, help ME to potion
        tip|pour|get ... potion down|into, read ... off|from ITEM
    """,
    "draw": """
        draw|unsheathe|unsling|equip|wield|produce WEAPON, pull|get|take|whip|break|bring out WEAPON
        switch|swap|change ... WEAPON, pull|get|take WEAPON out, pull|grab WEAPON
    """,
    "pick_up": "pick|scoop|snatch up WEAPON, pick WEAPON back? up, retrieve|recover WEAPON",
    "stand": """
        stand back? up, stand $, get back? up !to|on|in|close|next|there|onto|THING|NOUN
        rise $|up|from
        get|scramble|climb|struggle|spring|leap|jump|rise|stagger|clamber|haul|push|
        roll ME? back? up? to|on|onto my|her|his? feet, on|to my feet $, pick ME up, kip up
        stand from, get up? off ground|floor, regain ... feet|footing
        get|climb|scramble ... upright|vertical, back on my|her|his? feet
        push|haul|heave|drag|lever|pull ME up|upright, up i get, stand and, get to ... feet
        spring|jump|hop|leap|scramble|pop back? up $, struggle|stagger|lurch|heave upright|up $
        get|stand|climb up out of|from, back up on|onto|to feet, push|struggle|lever up out|off|from
        clamber|scramble|lurch|heave|haul|climb ME? upright, up from prone, up he|she get
        get ... feet back? under, off the floor|ground $
        find ... feet, get off ... back|arse|ass|butt|backside, unprone, un prone, right ME $
        peel|scrape|drag|pick ME up? off ground|floor
    """,
    "hide": """
        hide, conceal ME, stay|keep|get|duck|slip out of sight, lie|lay low, stay|remain hidden
        melt|fade|slip|vanish|disappear|blend|slink|sink back? in|into|among shadow|darkness|bush
        vanish|disappear behind|into|among|under, make ME ... small|invisible|inconspicuous
        find ... hiding, go to ground, get out of sight, tuck ME ... behind|under|into
        out of sight $, take cover and? hide
        go into hiding, blend in
        melt|fade|slip|vanish|disappear|blend|slink|sink|shrink back? in|into|among dark|gloom|
        crowd|undergrowth|reed|grass|fog|smoke, get|go|duck|move|slip ... UNSEEN
        get|go|step|move|keep in|into|to shadow
        make ME scarce behind|among|under|in, keep|stay|lie ... still behind|under|inside
        fold|wedge|squeeze|curl|flatten|bury ME ... behind|under|beneath|underneath|inside
        melt|fade|vanish|disappear|blend back? in|into|among THING
        keep|stay|get out of view, drop out of sight|view, keep a low profile, camouflage ME
        make ... hide, take to ... shadow|bush|undergrowth
    """,
    "sneak": f"""
        sneak, creep, tiptoe, skulk, slink, stealth, prowl
        move|walk|go|slip|pad|circle|approach silently|quietly|stealthily|unseen
        silently|quietly|stealthily move|walk|go|slip|circle|approach|make
        {_GO}|{_STRAY}|pad|steal ... unseen|unnoticed|silently|quietly|stealthily
        slip|move|get|circle|go ... without ... seen|noticed|heard|sound|noise
        pad|steal|ghost along|around|round|up|toward|towards|past|behind|off, go stealthy|stealth
        move|walk|go silent|quiet
        pussyfoot, worm|inch|steal|crawl ... unseen|unnoticed, belly crawl, ninja|ghost my way
    """,
    "climb": """
        climb, scale, clamber, shin|shinny|shimmy|scramble|scurry|swarm up
        go|get|head|run|scramble|race up|down ladder|tree|rope|wall|cliff|rigging|mast|chain|pillar
        up ladder|tree|rope|wall|cliff|rigging|mast, haul|pull|hoist ME up|onto THING, ascend
        up I go|goes, hand over hand, pull|haul|swing ME up|onto ... branch|tree|wall|ledge
        jump|reach for ... branch, get|go up NOUN
        up tree|crane|tower|pillar|statue|scaffold, get|hop|scramble up? on top of THING
        haul|pull|hoist|heave ... up onto THING
        monkey|scrabble|swarm|skin|haul up THING, get|make for higher|high ground up
        go|get|swarm aloft, mount ladder|wall|tree, abseil|rappel
    """,
    "grapple": """
        grapple, wrestle, bear hug, bearhug, headlock, chokehold, restrain, pin FOE|$, clinch
        grab|seize|snatch|grip|clutch|catch|hug|choke|strangle|throttle|collar at|onto? FOE
        get|take|grab|catch|lay a? hold|grip of|on FOE, hold on|tight to FOE
        hold onto? FOE !high|aloft|up|out|steady|before|over|above|level|ready|off|at|forth
        pin down FOE, put|get|lock FOE in|into ... lock|headlock|hold|chokehold|nelson
        wrap|throw|lock|get ... arm around|round, maintain|keep|tighten ... hold|grip|grapple
        keep hold, drag FOE, get|put FOE in ... hug, hold FOE down|still, wrap FOE up
        jump on FOE and? hold, latch on|onto, grab on|hold, lock FOE up|down, bundle FOE, manhandle
        hang on to FOE, wrap up FOE, nab FOE, sit on FOE
        grab|seize|twist|catch|trap ... arm|wrist|throat|collar|neck
        help ALLY hold|pin|grapple|wrestle|restrain, pin ... arm|wrist|hand, grab|dive for FOE
        make a grab, grab|seize|catch FOE? BODY, pick FOE up
        full|half nelson, armlock|armbar, lock ... around|round ... waist
        imp grapple
        put FOE in ... armlock|sleeper|choke, get FOE by ... BODY|collar|scruff
        lay hand on FOE, grab|take|seize FOE by, cling|clamp|latch to|on|onto FOE, tussle with FOE
    """,
    "escape": """
        escape
        break|wriggle|struggle|squirm|twist|pull|wrench|slip|get|tear|wiggle|fight|cut|work|rip|
        burst|shake|thrash|worm|heave|kick|writhe|strain|bust ME? free|loose
        break|wriggle|struggle|squirm|twist|slip|wiggle|worm|burst|cut ME|way? out
        get out of|from ... net|grip|grapple|hold|grasp|lasso|rope|web|snare, free|untangle ME
        break|slip ... grip|grapple|hold|grasp, throw|shake|shrug|get|pull|push|tear ... net off
        throw|shake|shrug off ... net|FOE, shake FOE off, cut|break|tear|rip through? net|lasso
        rip|tear out of ... claw|jaw|grip, worm|wriggle|squirm|work my|her|his? way out|free|loose
        cut|hack|fight|saw my|her|his way out|free, get FOE|NOUN|net off me|myself
        get out of this|it $, break hold|grapple|grip, get|struggle|fight to? ... get free|loose
        squirm|wriggle|wiggle|writhe $, struggle $|against, pry ... off|loose|open, disentangle
        slip ... net|rope|bond, slip|get|work|cut|climb ME? out of rope|net|bond|web|lasso
        bust|break|get|pull|wriggle|twist out of ... claw|jaw|pincer|tentacle|coil|clutch|arm
        muscle|power|force|flex|shrug|prise|pry ME|way? out|free|loose, get unstuck
        prise|pry|peel|get ... hand|finger|claw|jaw off me, tear|wrench|rip ME out of
        get FOE off of? me, buck FOE off, throw FOE off me, get|break|slip ... out of FOE arm|hand
        wrestle|claw|bite|kick|elbow|twist my|her|his way out|free|loose, shed ... net|rope
    """,
    "free": "cut|break|pull|get|set ALLY free|loose|out, free|untie|untangle ALLY",
    "release": "let FOE go, let go, release FOE",
    "tie_up": """
        tie|truss|bind|rope up FOE, tie|truss|bind|hogtie|manacle|shackle|handcuff FOE, hog tie
        truss, hogtie, tie up, tie|bind ... hand|wrist|arm|leg
        put|slap|clap|snap ... manacle|shackle|cuff|iron shut? on FOE, cuff|fetter FOE, chain FOE up
        lash ... wrist|hand|ankle together, lash FOE? wrist, rope ... wrist|hand
        lock|fasten|snap|close ... around|round ... wrist
        clap|put FOE in irons|chain|manacle, secure FOE with rope, bind and gag
        get|put|wind ... rope|cord around|round ... wrist|hand
    """,
    "overbear": f"""
        overbear, tackle, {_KNOCK} FOE prone|flat, {_KNOCK} FOE down|over !THING|WEAPON|NOUN
        knock|bowl|bear down|over|prone FOE?, {_KNOCK}|take FOE ... to|on|onto|off {_ARSE}
        body slam|check, flatten|floor|topple|bodyslam FOE, takedown
        pile|barrel|plough|plow|crash on|onto|into FOE, throw ME|weight at|on|onto|against|into FOE
        {_KNOCK} FOE off|on|onto its|his|her feet|back, shoulder check|charge|barge|slam|tackle
        put|lay FOE flat|prone, pile on, dogpile, knockdown, knock down|prone, bring FOE down $
        drive|ram|put|throw ... shoulder into, clothesline, suplex, take FOE down to
        bear FOE ... down|ground
        sack|pancake|squash FOE flat, sack FOE, flip|tip FOE on|onto ... back, rugby|flying tackle
        take FOE off ... feet, spear tackle, dump|plant|put FOE in ... dirt|mud
        drop|land|fall on top of FOE
    """,
    "trip": f"""
        trip, sweep|hook|kick|take|knock|yank|pull|tangle|cut|swipe ... leg|feet|ankle out|from
        sweep|hook|tangle|entangle|snag|yank|wrap ... leg|feet|ankle
        WEAPON ... around|round ... leg|ankle|feet, leg sweep, legsweep, upend FOE, take out ... leg
        sweep|pull|yank FOE off ... feet, bola|bolas ... leg|feet|ankle
        WEAPON at|to|behind FOE? leg|ankle|feet and? trip, take FOE ... leg, stick ... foot|leg out
        stick out ... foot|leg, dump FOE on ... {_ARSE}, pull|yank|jerk FOE over|down with WEAPON
        crack|lash|flick|snap|loop|curl|whip ... around|round ... leg|ankle|feet
        WEAPON between|behind FOE? leg|ankle|feet|knee|shin|heel, send FOE sprawling
        judo throw, make fall FOE, make FOE fall
        coil|wrap|curl|snake ... around|round|about ... shin|ankle
        round|around FOE ankle, bola|whip at|to|round|around FOE? leg|ankle|feet
        whip|bola|knock|pull|yank|cut FOE ... leg|feet|ankle out|from
        sweep FOE, snare|snag|hook|catch FOE? ankle|shin|heel
        whip|knock|pull|yank|cut|take ... leg|feet from under
        stick|thrust|jam|poke ... between FOE? leg|ankle|feet|knee|shin
        imp trip
        scythe|reap|chop|boot|clip ... leg|feet|ankle out|from|away, foot sweep, unfoot FOE
        hook FOE behind ... knee|ankle|heel
    """,
    "disarm": """
        disarm
        knock|strike|twist|wrench|yank|pull|rip|bat|flick|kick|snatch|smack|whip|snap|tear|wrest|
        take|pry|slap|get|shoot|beat|wrestle|grab ... WEAPON out|from|away|loose
        snatch|take|grab|wrest|steal|seize|yank|knock away? FOE? THEIRS, make FOE drop
        knock|bat|strike|yank away WEAPON, relieve FOE of
        get|take|knock|strike|twist|wrench|pull|rip|bat|smack|kick ... WEAPON off FOE
        go|aim for THEIRS $, send THEIRS flying|spinning, make FOE let go|lose
        separate|part FOE from WEAPON
        knock|twist|rip|pull|yank|smack|take|snatch|wrench|kick ... out|from of? FOE? hand|grip|
        grasp, beat|knock|strike|twist|bat|smack|force WEAPON aside|away
        take|grab|snatch|steal MAYBE_THEIRS $
        go|aim for FOE? weapon, snatch|take|grab|rip|pull|yank WEAPON off FOE
        hammer|bash|smash|hook|lever|prise|pluck ... WEAPON out of, bind FOE? blade
        imp disarm
        deprive|divest|strip|rid FOE of, confiscate THEIRS|MAYBE_THEIRS, unarm FOE
        flip|lever|hook|twist THEIRS away|out|loose|free
    """,
    "net": f"""
        net FOE, {_THROW}|cast|drop|use|swing|spread net|mesh
        net versus|on|at|over FOE
        catch|snare|entangle|trap FOE ... net, tangle|snag|bag|wrap|cover|hit|get FOE ... net
        {_THROW}|cast|drop net ... over|at|on
        {_THROW}|cast|drop|spread|send net ... over|at|on|toward
    """,
    "lasso": f"""
        lasso|rope FOE, {_THROW}|cast|use|swing|twirl|loop|drop lasso|lariat|noose
        catch FOE ... lasso
        get|drop|put|throw|toss|loop ... loop|noose around|round|over FOE, snag|snare FOE ... lasso
        lasso on|at|versus FOE, get|drop|put|throw rope on|over|around|round FOE
        loop|snare|catch FOE with lasso
    """,
    "bull_rush": """
        bull rush, bullrush, shove|push|ram|barge|shoulder into? FOE, drive|force|knock FOE back|off
        shove|push FOE off|into|over|out|toward|back|away, push|shove|drive|force back FOE
        drive|force|knock FOE backward|backwards|away
        shove|push|drive|force|knock|kick|barge FOE down|over|off|into|through THING
        shove|push FOE down|over NOUN, pushback|knockback, shove $
        shoulder barge|charge|check|slam FOE back|backward|backwards|off|into|away
        sparta kick, body check|slam FOE into|off|back, walk|march|heave FOE back|backward
        imp bull rush
        boot|punt|heave|muscle|bundle|bump FOE off|over|into THING, muscle|bundle FOE back|backward
        give FOE ... shove|push, shield shove|push FOE
    """,
    "overrun": """
        overrun, over run, trample, run|ride over FOE, run|ride FOE over
        barrel|plough|plow|barge|run|push|bull|smash|burst|crash|charge|bulldoze through FOE
        barge|push|shove|shoulder|force|bull my|her|his? way? past|through FOE
        bulldoze|steamroll FOE, go|run|charge|barrel|plough|plow over FOE, bowl through|past FOE
        run through FOE, go|get|walk|move through FOE
        flatten FOE on ... way, make a doormat of FOE, truck|stampede over|through FOE
        go|keep straight through|over FOE
    """,
    "sunder": f"""
        sunder
        break|bust|smash|shatter|snap|destroy|chop|splinter|split|cut|hack|cleave|strike|hit|attack|
        wreck at|through? FOE? THEIRS
        chop|cut|snap|break|bust|hack|split|cleave ... WEAPON|shield|shaft|haft in half|two
        break|shatter|snap|destroy|splinter|smash WEAPON|shield !{_AT}
        chop|hack|cut|strike|aim|swing at|through haft|shaft, turn THEIRS into
        attack|hit|strike|target|break|smash|destroy|shatter MAYBE_THEIRS $
        chop|cut|snap|break|hack|split|cleave THEIRS|THING|NOUN in half|two
        imp sunder
        ruin|wreck|crack|mangle|bend THEIRS, make kindling|firewood|matchwood|splinter of
    """,
    "turn": """
        turn undead, turn FOE !into|against, turning attempt|check, cast turn, use turn|turning
        repel|banish FOE, attempt|try to? turn|turning $, use|cast|channel ... turn undead, turn $
        turn attempt, make|scare|chase undead|dead run|flee|away|off
        drive|send|force undead away|back|off, try ... turning
        send|drive dead|undead packing|away|back|off
        present|brandish symbol, maintain|continue|keep|keep_up turning
        maintain|concentrate ... turning, destroy|drive|repel|hit FOE with turn|turning
        order|command|send|bid ... dead|undead back
        scare|frighten|ward|shoo ... undead|dead away|off, invoke ... against undead|dead
    """,
    "rebuke": """
        rebuke, command|control undead, cow FOE, take control of FOE, cast|use rebuke
        command|order|force FOE to bow|kneel|cower|obey|serve
        dominate|enthral|awe|subjugate undead, bend FOE to ... will, bring FOE to heel
        bring FOE under ... control|command
    """,
    "bolster": "bolster, strengthen|fortify|shore|reinforce ... against turning",
    "channel": """
        channel, positive|negative energy, healing|energy burst, burst of ... energy|healing
        aoe|area|burst|mass|group heal|healing
        positive|negative burst|wave, turn attempt for|to|on ... heal|healing|burst
        wave|pulse of ... energy|healing
    """,
    "pass": """
        pass $, pass this_round|this_turn|my_turn|for_now|turn|round, pass my|her|his|the turn|go
        do nothing, skip me|my_turn|this_round|this_turn|$, skip my|her|his turn|go|action
        no action, sit ... out, stay put, stand still|pat|there
        nothing this_round|this_turn|for_now, nothing from|for me, take no action, twiddle ... thumb
        not ... do anything, give_up|waste|lose action|my_turn|turn
        miss this_round|this_turn|my_turn, forfeit
        stay|remain where|here|still, not ... act $, no move, sit tight
        nothing this time, no actions, do not do anything, take no actions, idle, abstain
        i am good $, just watch, watch $, catch ... breath, stay out of it|this, stay|remain where
        do nada|zilch, pass me, go ahead|on without me, next person|player $
        sit this one out, take a breather, no op, do sod|bugger|jack|fuck all, wave ... on $
        let ... round|my_turn go by, nothing to declare
    """,
    "same": """
        same $, same again|as|thing|action|plan|deal|target|old|this_round|here, again $, ditto
        repeat, do it|that again, do the same, once_more $, one more time, keep going $, keep at it
        carry_on $, continue $, more of the same, keep doing, rinse, keep it up, another one|go $
        USUAL, try again, go again
    """,
    "creative": f"""
        {_THROW}|kick|flip|tip|topple|overturn|upend|push|shove|pull|yank|roll|drop|knock|cut|sever|
        smash|break|shatter|spill|pour|dump|scatter|spread|collapse|light|ignite|burn|torch|douse|
        extinguish|snuff|bar|barricade|block|jam|wedge|lock|unlock|slam|shut|close|open|ring|drag|
        loosen|untie|tie|rig|pry|blow|tear|rip|scoop|dislodge|release|lower|hook|wrap|stretch|
        string over|down|up|out|open|shut|off|on? THING, set ... on fire, set fire
        set ... alight|ablaze, set|lay|rig ... trap|snare|tripwire, swing from|across
        swing on THING, intimidate, taunt, bluff, persuade, negotiate, parley, surrender, bribe
        distract, feint, goad, threaten, demoralize, play dead, pretend, feign, aid another
        disguise, pickpocket, steal, demand, offer, convince, lure, trick, seduce, scare
        flirt
        pour|spill|spread|dump|empty|smear out? FLASK
        {_THROW}|hand|pass|give|slide WEAPON|ITEM to ALLY, {_THROW}|hand|pass|give ALLY WEAPON|ITEM
        {_THROW} WHO at|into|off|over|across|out|onto
        jump|leap|climb|hop|vault|clamber up? on|onto FOE, ride|mount FOE, pick ... lock|pocket
        disarm|disable THING, blind FOE, drag|pull|carry|haul|push|shove|grab|lift|boost|throw ALLY
        help|assist|aid|protect|guard|shield|cover|defend|wake|rouse|shake|slap ALLY, frighten
        claim to|that|we|I
        swing from|off|on ... THING and, counterspell, befriend, calm|soothe|tame FOE, call FOE off
        lever|prise|wrench|heave|haul|tug|unhook|unbar|unchain|uncouple|stoke|stampede|spook|flood|
        sabotage|disable|raise|crank|turn|prop|barge|ram|hack|chop over|down|up|out|open|shut|off|
        on? THING, bring THING down, start THING
        order|urge|beg|convince|persuade|dare|challenge FOE
        tell|warn|ask|promise FOE to|that|about|for|THEY|I|NOUN|WHO|what|why|who
        call on|for FOE to, jam|wedge|stick|shove|thrust WEAPON in|into|under|through THING
        kick|throw|toss|fling|flick|blow|scoop ... THING in|into|at FOE|BODY, squeeze FOE, detect
        track FOE|where, topple|tip|push|drop|roll|knock ... THING ... on|onto FOE, study FOE
        make ... noise|sound|distraction|diversion, inspire, strike up, start? bardic
        start|keep singing|song|music
        wild empathy, knowledge !of|is, grease|smear|coat|soak|slick THING
        {_THROW} THING to distract
    """,
}

# Phrases that prose also uses for colour. Each gives way to a plain one.
LOOSE = {
    "strike": f"""
        go for|at|after FOE, get FOE $, repay|pay FOE, teach FOE, give FOE ... taste|hell|what
        deal with FOE, take FOE down, take down FOE, drop FOE, use WEAPON
        WEAPON {_AT}|to|versus? FOE, have a go, make FOE pay|regret, stay on FOE
        nail|tag|pop|blast FOE, light FOE up, work on FOE, take FOE $, handle FOE, turn on FOE
        switch to FOE, round on FOE, lay on, answer|reply|respond with WEAPON, back at FOE
        stick with FOE, keep on FOE, introduce FOE to WEAPON
        FOE get|eat|taste ... WEAPON|pointy|it|everything, keep at it with WEAPON, keep_on FOE
        get FOE off ALLY
    """,
    "attack": """
        lunge, punch, jab, chop, bash, smash, whack, bonk, slice, flank FOE, hit back|again|$
        pounce|leap|jump|spring on|at|upon FOE, crack WEAPON, bite, claw
    """,
    "shoot": "aim, take aim, nock|notch, draw back WEAPON, sight, release $, shot",
    "cast": """
        chant, incant, mutter|murmur|whisper|speak|utter|intone|recite ... incantation|spell|arcane
        zap|nuke FOE, spell, HINT at|on|onto? WHO|ME, go|turn|become ME? HINT
        conjure, work|weave ... charm|magic|enchantment
    """,
    "move": f"""
        {_GO}|{_STRAY} ... COMPASS|toward|towards|behind|back|around|closer|forward|left|beside|
        FEET|aside|sideways|backward|backwards|across
        {_GO}|{_STRAY} over|up|back|down? to|for|into|next|near|through|between|out WHO|THING|to|of
        step|go|rush|come in|up, approach, follow|chase|pursue|join WHO, make my|her|his way, circle
        spread out, regroup, stay|keep|stand behind|near|close|next|beside|between, cross THING
        crawl, keep|stay away|clear|back from|of, get|go|head to safety, fall in, put ME between
        get between, interpose, pick|work|thread|push my|her|his way, {_GO}|{_STRAY} away|off|on $
        get|step|move off THING, make|head for WHO|THING
    """,
    "dodge": """
        duck, sidestep, weave $, parry, avoid ... blow|attack|swing, keep ... head down
        fend FOE? off, flinch
    """,
    "evade": """
        avoid FOE, fend|ward off FOE, keep FOE at bay, dance away|around, defend against FOE
        keep shield between
    """,
    "total_defense": "defend, guard up, keep|put ... guard up, raise shield|guard, hunker, block $",
    "hold": """
        wait, ready WEAPON, hold WEAPON, stand|stay|be|get ready, watch for, keep WEAPON trained
    """,
    "hide": "duck|crouch|dive|cower down? behind|under",
    "turn": "raise|present|brandish|hold|lift|thrust up|out|aloft|forth? symbol",
    "pass": """
        hold|stand my|her|his? ground|position, hang|stay|hold back, stand by $, nothing $
        keep back, stay out of trouble, stay|remain exactly? where, watch and? wait
        stand and? watch
    """,
    "stow": f"""
        drop|sheathe|sheath|stow|holster|shoulder|discard|ditch|lower|sling WEAPON, put WEAPON away
        {_THROW} WEAPON aside|away|down
    """,
    "gesture": """
        shout, yell, scream, cry, call, roar, bellow, say, tell, ask, speak, talk, whisper, sing
        pray
        point, wave, signal, whistle, howl, growl, bark, insult, mock, challenge, warn, order, beg
        promise, shame, plead, kneel, bow, dance, mimic, imitate, look for|around|at, search
        examine, inspect, study
        listen, scan, check THING|WHO|for, loot, grab, take THING|ITEM, pick up, jump, leap, vault
        dive, swim, lie down, drop|go|fall prone, sit, dig, hold up|out, raise, brandish, bang, spit
        throw, toss, kick, push, pull, cut, light, use, put, place, hand, give, show, read, drink
        eat
    """,
}

# The action that a sense comes to, if nothing in the scene says otherwise.
SENSES = {
    "strike": "attack", "hurl": "shoot", "heal": "cast", "retreat": "disengage",
    "flee": "disengage", "draw": "use", "first_aid": "use", "pick_up": "use", "stow": "use",
    "release": "grapple", "free": "escape", "gesture": "creative",
}  # fmt: skip
BLOWS = ("strike", "attack", "shoot", "hurl")
MANOEUVRES = (
    "grapple", "tie_up", "overbear", "trip", "disarm", "net", "lasso", "bull_rush", "overrun",
    "sunder",
)  # fmt: skip
# Actions that the same words may come to, as the scene or the ruleset has it.
ALIKE = (("move", "disengage"), ("dodge", "evade", "total_defense"))
# These cannot be declared without a foe.
AIMED = ("attack", "shoot", "throw", "charge", "close", "evade", *MANOEUVRES)
_MOVES = "move close charge disengage sneak climb hide overrun bull_rush escape stand"
_DEFENDS = "dodge evade total_defense disengage"
# What may be said beside another action: its name in a receipt, and the actions that take it in.
LEFTOVERS = {
    "move": ("the move", _MOVES),
    "retreat": ("getting away", _MOVES),
    "flee": ("getting away", _MOVES),
    "disengage": ("getting away", _MOVES),
    "hide": ("hiding", "hide sneak"),
    "reload": ("reloading", "reload"),
    "draw": ("drawing a weapon", "use"),
    "dodge": ("dodging", _DEFENDS),
    "total_defense": ("defending", _DEFENDS),
    "turn": ("turning", "turn rebuke channel"),
    "creative": ("what no rule covers", ""),
}
