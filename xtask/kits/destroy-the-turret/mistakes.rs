//! The known mistakes. `rules` makes each where its rule is.

// What the statement says, where several mistakes break one rule.
const RECENT: &str = "among equal powers, the latest to attack is the attacker, and the earliest is the target";
const WEAKEST: &str = "a tie for attacker goes to the latest attack, the largest row + column, then the largest column";
const STRONGEST: &str =
    "a tie for target goes to the earliest attack, the smallest row + column, then the smallest column";
const PLACE: &str = "after the last attack comes row + column, and then the column: \
                     the largest for the attacker, and the smallest for the target";
const OTHER: &str = "the target is the strongest turret other than the attacker";
const GAIN: &str = "the attacker gains N + M before it fires, and keeps it";
const ORDER: &str = "from the attacker, the laser prefers right, then down, then left, then up";
const FIRST: &str = "the path is searched for before any damage is done, while the target still stands";
const SPARED: &str = "a shell never harms the attacker";
const AROUND: &str = "a shell hits all eight cells around the target, across the edges too, sparing only the attacker";
const DAMAGE: &str = "the target loses the attacker's power, and the others that are hit lose half of it, rounded down";
const BREAKS: &str = "a turret whose power is 0 or less is broken for good";
const REPAIR: &str = "in every turn, each standing turret that neither attacked nor was hit in that turn gains 1";
const ENDS: &str = "the game ends as soon as only one turret stands, and its power is the answer";
const LASTS: &str = "K turns are played, as long as two turrets stand";

problem_lab::mistakes! {
    pub enum Mistake {
        LastAttackIgnored => (1, "the turn of a turret's last attack plays no part in ties", RECENT),
        LastAttacksAllEqual => (1, "ties go by whether a turret has attacked, and not by when", RECENT),
        AttacksAreCounted => (1, "ties go by how often a turret has attacked, and not by when", RECENT),
        FirstAttackForgotten => (
            1,
            "an attack in the first turn counts as no attack, as when turns are numbered from 0",
            "it is more recent than turn 0, when all count as having attacked",
        ),
        TargetCountsAsAttacking => (1, "the target's last attack is set to this turn too", "only the attacker's is"),
        TiesGoByRow => (1, "the last tie-break for attacker and target compares rows, or columns the wrong way", PLACE),
        TiesGoInReadingOrder => (1, "ties for attacker and target go by the row, and not by row + column", PLACE),
        AttackerTieGoesByRow => (1, "the last tie-break for attacker takes the largest row (smallest column)", WEAKEST),
        AttackerTieGoesToTheEarliest => (1, "a tie for attacker goes to the one that attacked longest ago", WEAKEST),
        GainIsLost => (2, "the attacker's N + M adds to the damage, though not to its own power", GAIN),
        GainComesAfterFiring => (2, "the damage is worked out from the attacker's power without its N + M", GAIN),
        LasersItself => (3, "an attacker that is the strongest after its gain becomes its own target", OTHER),
        ShellsItself => (3, "an attacker that is the strongest after its gain throws a shell at itself", OTHER),
        TargetTieGoesByRow => (3, "the last tie-break for target takes the smallest row (largest column)", STRONGEST),
        TargetTieGoesInReadingOrder => (3, "a tie for target goes by the row, and not by row + column", STRONGEST),
        TargetTieGoesToTheLatest => (3, "a tie for target goes to the one that attacked most recently", STRONGEST),
        LaserPrefersUpToLeft => (4, "the laser's order is right, down, up, left", ORDER),
        LaserPrefersDown => (4, "the laser's order is down, right, up, left, as when rows and columns swap", ORDER),
        LaserPrefersUpAndDown => (4, "the laser's order is up, down, left, right", ORDER),
        LaserPrefersUpToDown => (4, "the laser's order is right, up, left, down", ORDER),
        LaserSearchedFromTheTarget => (4, "the order of directions is applied from the target's end", ORDER),
        LaserStopsAtTheEdge => (4, "the laser does not cross the board's edges", "it comes in at the opposite edge"),
        NeighbourGetsAShell => (
            4,
            "a target next to the attacker gets a shell, as when a path with no cells between is taken for no path",
            "it gets a laser, which hits nothing else",
        ),
        BrokenTargetGetsAShell => (4, "a target that the attack breaks gets a shell, though there is a path", FIRST),
        TargetAtZeroGetsAShell => (4, "a target that falls to exactly 0 gets a shell, though there is a path", FIRST),
        ShellHitsTheAttacker => (5, "an attacker among the eight cells around the target is hit by its shell", SPARED),
        ShellHitsTheAttackerAcrossAnEdge => (
            5,
            "an attacker that is next to the target across an edge is hit by its own shell",
            SPARED,
        ),
        ShellSparesTheAttackersLines => (5, "a shell spares the attacker's whole row and column", AROUND),
        ShellStopsAtTheEdge => (5, "a shell does not reach across the board's edges", AROUND),
        ShellMissesTheDiagonals => (5, "a shell hits only the four cells beside the target", AROUND),
        HalfRoundsUp => (6, "half of an odd power is rounded up", DAMAGE),
        LaserHitsTheTargetTwice => (6, "a laser's target loses the half as well as the full power", DAMAGE),
        NegativesStand => (7, "a turret whose power falls below 0 still stands", BREAKS),
        NegativesStandAfterAShell => (7, "a turret beside a shell's target still stands when it falls below 0", BREAKS),
        LaserCrossesNegatives => (7, "the laser passes over turrets whose power has fallen below 0", BREAKS),
        RuinsAreRepaired => (8, "broken turrets gain 1 too, and stand again", REPAIR),
        AttackerIsRepaired => (8, "the attacker gains 1 more in each turn", REPAIR),
        TargetIsRepaired => (8, "a target that survives gains 1 back", REPAIR),
        PathIsRepaired => (8, "the turrets that a laser passes gain 1 back", REPAIR),
        SplashIsRepaired => (8, "the turrets around a shell's target gain 1 back", REPAIR),
        MarksAreNeverCleared => (8, "a turret that has once attacked or been hit is never repaired again", REPAIR),
        NoRepairInTheLastTurn => (8, "nothing is repaired in turn K", REPAIR),
        LastTurretBreaks => (
            9,
            "the answer is 0 when one turret is left before turn K, as when it goes on to attack itself",
            ENDS,
        ),
        LastTurretGainsOnce => (9, "the last turret gains N + M once more before the game ends", ENDS),
        LastTurretKeepsGaining => (9, "the last turret goes on gaining N + M in every turn up to K", ENDS),
        OneTurnShort => (9, "K - 1 turns are played", LASTS),
        OneTurnTooMany => (9, "K + 1 turns are played", LASTS),
    }
}
