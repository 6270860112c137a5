"""The small words that give a sentence its shape."""

# Each of these begins a new clause.
LINKS = {
    "STOP": ". ! ? ;",
    "PAUSE": ", :",
    "OPEN": """( ooc mechanically tldr tl_dr in_game_terms
        mechanically_speaking in_rules_terms""",
    "CLOSE": ")",
    "AND": "and then but followed_by afterwards after_that after_which in_which_case plus",
    "OR": "or",
    "IF": """if when whenever once as_soon_as the_moment the_instant the_second_that in_case
        for_when for_if provided assuming as_long_as so_long_as in_the_event in_the_case_that
        in_the_event_that in_case_that in_the_case supposing only_when
        at_the_first_sign_of at_the_first_hint_of""",
    "UNLESS": "unless",
    "UNTIL": "until till til untill",
    "IF_SO": """if_so if_yes if_i_can_i_do if_that_works if_that_is_ok if_that_is_allowed
        if_so_i_take_it doing_it_anyway do_it_anyway if_i_can_i_will""",
    "ELSE": """otherwise else or_else failing_that if_not fallback fall_back_plan backup plan_b
        backup_plan as_a_backup as_a_fallback if_no alternatively failing_which second_choice
        secondary_target backup_target""",
    "SO": "so therefore",
    "WHILE": """while whilst as because since though although even_though even_if as_if
        as_though whereas where before""",
    "CORRECTION": """actually actually_no no_wait wait_no no_no scratch_that strike_that belay_that
        edit correction on_second_thought on_second_thoughts change_of_plan change_of_plans
        changed_my_mind change_my_mind changing_my_mind never_mind nevermind nvm forget_that
        forget_it ignore_that cancel_that scrap_that disregard_that i_mean i_meant
        make_that change_that_to change_that change_to change_it_to new_plan oops whoops retcon
        nah second_thoughts changing_to or_rather eh_no um_no uh_no hmm_no""",
}

DETERMINERS = {
    "THE": "the that this those these yon yonder",
    "A": "a an another some each every",
    "MY": "my our",
    "HIS": "his her",
    "ITS": "its their your thy",
}

SMALL_WORDS = {
    "I": "i she he we",
    "ME": "i me myself self herself himself themself themselves",
    "THEY": "you they there u",
    "RELATIVE": "that who which whom",
    "PREPOSITION": """at on onto upon to toward towards into in with without from of for against
        behind beside near by over under around through across past between off out up down about
        after along among beneath above below inside within versus atop like than""",
    "NOT": """not never no rather_than instead_of without no_longer forget skip stop quit cease
        neither nor refuse abandon forgo forego cancel ignore unable no_point decide_against
        decides_against gives_up give_up giving_up enough_of enough_with thinks_better done_with
        tired_of sick_of never_mind belay scrap nix disregard no_more""",
    # After one of these, a negation has run its course.
    "ONLY": "just instead simply only",
    # What can stand between a subject and the verb that it means to carry out.
    "LEAD": """will shall would going gonna go to try attempt want wanna like_to intend plan mean
        decide choose opt elect proceed begin start continue keep keep_on keep_up keeps_up
        keeps_on carry_on carries_on resume am is be do make take perform use a an another my her
        his the let_us let_me please guess think suppose reckon better may can must should need
        gotta have_to has_to about_to time_to time_for go_with going_with stick_with hope_to seek
        prepare_to prepares_to action standard swift full_round round turn declare declaring
        declaration this_round this_turn my_turn my_action_is my_move_is my_plan_is the_plan_is
        for_my_action on_my_turn for_now might_as_well may_as_well rather prefer spend all_out
        thinking do_is use_my_action_to use_my_turn_to spend_my_turn spend_my_action
        spend_the_round said set_about sets_about aim_to aims_to aiming_to
        gets_on_with get_on_with improved""",
    "ADVERB": """just now also still simply only first next again once_more once_again instead
        right straight hard quick fast forward ahead maybe perhaps probably already even really
        very all both always anyway soon too well then_again somehow half full more quietly
        silently stealthily sneakily noiselessly barely is_my_action is_my_whole_action is_my_move
        in_passing so_much_as until_then till_then in_the_meantime meanwhile""",
    "INTERJECTION": """ok okay k kk alright right well so um umm uh uhh er erm hm hmm hmmm ah oh
        ooh aw ugh argh yeah yea yep yup yes sure fine cool great hey hi hello yo sorry lol lmao
        haha hah heh gm dm ck please pls plz welp meh eh damn dammit screw_it sod_it fuck_it
        to_hell_with_it yolo here_goes anyway anyways btw also aye nope wow omg hang_on hold_up
        one_sec i_guess i_suppose i_reckon i_think i_dunno folks honestly obviously i_believe
        can_you_have_me can_you_make_me could_you_have_me thx xd sound_good sounds_good is_that_ok
        is_that_okay""",
    # A sentence about how things are has one of these.
    "STATIVE": """is are was were am been has have had does did gives works costs takes means needs
        lasts provokes affects requires counts stacks seems sounds looks feels sucks
        would should could might can cannot missed misses failed worked rules rule applies allows
        lets ignores deals""",
    # What follows one of these is thought about, not done.
    "MUSING": """wish wonder love hate enjoy thought forgot remember recall should_have could_have
        would_have might_have must_have was were had did used_to know understand bet doubt expect
        imagine consider considering thinking_about thinking_of debating tempted hope hopefully
        assume realize realise says_that meant_to supposed_to remind explain learn heard we_should
        we_could we_need we_might we_must we_can i_could i_might almost nearly nice good great_job
        thanks thank congrats you_should you_could you_can you_must prepared memorized
        memorised looking_up look_up reading_up rereading checking""",
}
# Words with a meaning of their own that also bear on the sentence.
ROLES = {
    # An opinion, a greeting or a groan.
    "REMARK": """nice good great cool awesome amazing poor bad wrong sorry thanks thank ty thx gg
        wow whoa ouch oof ow yikes lol lmao rofl haha hah ha heh omg wtf ugh oops phew yay woo
        hooray rip hi hello hey bye goodnight night congrats welcome sweet brutal scary stupid
        damn dang crap lucky unlucky luck fair true agreed nat natural sad funny epic best worst
        typo mistake oh bless_you hang_on hold_up one_sec gimme yep yup yeah yes nope ok okay k
        sure done noted understood please_do_not watch_out look_out careful_there brb eek gulp ack
        gah huh whew sigh go_ahead aw aww awww ooh argh grr boo gosh jeez sheesh dammit oi tell_me
        let_me_know many roger apologies apology ready_when_you_are finally pardon cheers""",
    # What follows one of these is for somebody else to do.
    "CAUSE": "tell ask let order urge see watch help dare beg signal stop prevent force convince",
    "SOCIAL": """shout yell scream cry call roar bellow say tell ask speak talk whisper point wave
        signal insult mock challenge warn order beg plead show offer give hand brandish bang""",
    "OTHER_TIME": """last_round last_turn last_time last_week last_session last_night last_fight
        earlier yesterday ago next_round next_turn next_time next_week next_session tomorrow
        round_after turn_after following_round following_turn usually normally someday eventually
        in_the_next for_later after_this first_round for_future_reference one_day""",
    "USUAL": "the_usual my_usual",
    "BY_THE_WAY": "fyi btw irl tbh imo iirc discuss for_the_record for_reference",
    # With an ending, one of these makes the action before it the subject of a remark.
    "RULE_VERB": "trigger kill save scale stack expire happen help bypass add",
    "QUIETLY": "quietly silently stealthily sneakily noiselessly unseen unnoticed",
    "FREE_BLOW": "parting_shot parting_blow free_swing free_attack free_hit free_shot",
    "UNSEEN": "where_they_can_not_see where_it_can_not_see so_they_can_not_see out_of_view",
    "OTHERS": """nobody_else anyone_else someone_else everyone_else nothing_else anything_else
        somebody_else everybody_else anybody_else""",
    "FEET": "ft feet foot",
    "UNIT": """ft feet foot square yard meter metre step pace time hd hp damage dmg point round
        more attack sec second min minute to_hit""",
    "NUMBERED": "# number num nr",
}

# These open a pattern for an action, and are no verbs.
NO_VERBS = """all anti another bottoms bum half full double new fresh no nothing not one once_more
    more same the straight out outta up on to i 5 two dual max only pure rapid ranged total
    all_out positive negative healing energy hasty fighting evasive defensive silently quietly
    stealthily first carry_on power leg body bull shoulder hog imp re over coup flurry ditto
    again"""

# Two verbs that are one deed.
PAIRS = """
    turn|cut and run|flee|bolt, duck|bob|dodge and weave, wait|stand|watch and see|watch|wait
    draw and loose
"""
QUESTIONS = """
    what|how|why|where|which|who|whose|whats|hows
    does|did|are|was|were|has !nothing|not|-ing|a|gonna|about_to
    is !-ing|about|gonna, when do|does|is|can|will|did|are|would
    have i|we|THEY
    do|am|would|will|should|shall I|THEY|it|that|this, do|would|will|can|could FOE|ALLY|SPELL
    can|could|may THEY|it|that|this|we|A|he|she, can|could -ing, remind me, question
    any idea|chance
    would|will|does|did -ing, would|will A, wondering, quick|rules question
"""
# These ask for leave, and so may be orders.
REQUESTS = "can|could|may|might i|ME, how|what about, why not, is it ok|okay|alright|possible"
# After a question, these make an order of it.
CONFIRMATIONS = """
    i will? do that|it|this|so one? $, i do WHO? $, doing that|it|this one? $, that is what i do|am
    do that|it $, regardless $, anyway that one, let us try|do|go it|that? $
"""
# With one of these, a request is more likely to be about the rules.
DOUBTS = """
    from here|there, still, even, while|whilst, without, same round|turn|time, allowed, able, both
    twice, or, in general|theory, technically, legal, rule, provoke, penalty, bonus, right $, yet
    in one, after, too $, as well, also, reach, range, through, ever, correct $, into melee
"""

SHORTHAND = {
    "i'll": "i will", "ill": "i will", "i'm": "i am", "im": "i am", "i'd": "i would",
    "i've": "i have", "ive": "i have", "imma": "i will", "ima": "i will", "i'mma": "i will",
    "let's": "let us", "lemme": "let me", "it's": "it is", "he's": "he is", "hes": "he is",
    "she's": "she is", "shes": "she is", "that's": "that is", "thats": "that is",
    "what's": "what is", "who's": "who is", "whos": "who is", "there's": "there is",
    "where's": "where is", "how's": "how is", "here's": "here is", "theyre": "they are",
    "whatever's": "whatever is", "whatevers": "whatever is", "whoever's": "whoever is",
    "whoevers": "whoever is", "whichever's": "whichever is", "can't": "can not",
    "cant": "can not", "cannot": "can not", "won't": "will not", "wont": "will not",
    "dont": "do not", "doesnt": "does not", "didnt": "did not", "isnt": "is not",
    "arent": "are not", "wasnt": "was not", "couldnt": "could not", "ain't": "am not",
    "shouldve": "should have", "shoulda": "should have", "tryna": "trying to",
    "atk": "attack", "att": "attack", "attk": "attack", "atck": "attack", "atks": "attacks",
    "chg": "charge", "chrg": "charge", "mv": "move", "def": "defense", "defence": "defense",
    "xbow": "crossbow", "xbows": "crossbow", "cbow": "crossbow", "lbow": "longbow",
    "sbow": "shortbow", "vs": "versus", "vrs": "versus", "v": "versus", "teh": "the",
    "da": "the", "ze": "the", "tha": "the", "em": "them", "thru": "through", "outta": "out of",
    "n'": "and", "adn": "and", "nad": "and", "wit": "with", "wiv": "with", "wth": "with",
    "bc": "because", "cuz": "because", "coz": "because", "cos": "because", "rnd": "round",
    "rd": "round", "tgt": "target", "fwd": "forward", "aoos": "aoo", "twf": "two weapons",
    "br": "bull rush", "mstar": "morningstar", "fb": "fireball",
    "tu": "turn undead",
    "pa": "power attack", "fa": "full attack", "xb": "crossbow",
    "loh": "lay on hands", "cdg": "coup de grace", "hw": "holy water",
    "pot": "potion",
    "spearman": "spear man", "axeman": "axe man", "pikeman": "pike man", "clubman": "club man",
    "infront": "in front", "sry": "sorry", "ur": "your", "bolas": "bola",
    "wrassle": "wrestle", "rassle": "wrestle", "nowt": "nothing",
    "bul": "bull", "armour": "armor", "favour": "favor", "thee": "you",
}  # fmt: skip
# What follows the apostrophe in other contractions.
ENDINGS = {"s": "'s", "ll": "will", "d": "would", "re": "are", "ve": "have", "t": "not"}

PAST_FORMS = {
    "shot": "shoot", "threw": "throw", "thrown": "throw", "swung": "swing", "drew": "draw",
    "drawn": "draw", "ran": "run", "struck": "strike", "took": "take", "went": "go",
    "held": "hold", "hid": "hide", "stood": "stand", "drank": "drink", "fled": "flee",
    "flung": "fling", "crept": "creep", "snuck": "sneak", "brought": "bring", "drove": "drive",
    "swept": "sweep", "leapt": "leap", "broke": "break", "withdrew": "withdraw", "fell": "fall",
    "came": "come", "sent": "send", "made": "make", "slew": "slay", "fought": "fight",
    "rose": "rise", "freed": "free", "tied": "tie", "used": "use", "sprang": "spring",
    "slung": "sling", "overran": "overrun", "torn": "tear", "tore": "tear", "withdrawn": "withdraw",
    "gave": "give", "shook": "shake", "sank": "sink", "spun": "spin",
    "slid": "slide", "dove": "dive", "strode": "stride", "smote": "smite",
    "knelt": "kneel", "spoke": "speak", "dug": "dig", "laid": "lay", "stuck": "stick",
    "kept": "keep", "began": "begin", "bore": "bear", "sped": "speed", "wove": "weave",
}  # fmt: skip
ODD_FORMS = {
    "goes": "go", "going": "go", "does": "do", "doing": "do", "using": "use", "tying": "tie",
    "lying": "lie", "dying": "die", "knives": "knife", "staves": "staff", "teeth": "tooth",
    "wolves": "wolf", "elves": "elf", "dwarves": "dwarf", "thieves": "thief", "men": "man",
    "has": "have",
}  # fmt: skip

NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve"
TENS = {"fifteen": 15, "twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60}
ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"
