//! The known mistakes. `rules` makes each where its rule is.

// What the statement says, where several mistakes break one rule.
const ABOVE: &str = "a golem starts wholly above the forest, with its centre in row -1, and may roll from there on";
const FREE: &str = "the cells above the forest are always free";
const ORDER: &str = "after every move it tries a fall, then a roll west, then a roll east, until none is possible";
const FIVE: &str =
    "a roll is possible just when the five cells that the golem enters, sideways and then south, are free";
const TURNS: &str = "a roll west turns the exit counter-clockwise, a roll east clockwise, and nothing else turns it";
const STICKS_OUT: &str = "the forest is emptied just when any part of the golem is above row 1";
const EMPTIED: &str = "all the golems leave, with their exits, and the next golem finds an empty forest";
const ONLY_EXITS: &str = "a spirit leaves a golem only from that golem's own exit";
const ANY_GOLEM: &str = "from each exit that it reaches, a spirit may go on into every golem that touches it now";
const ROW: &str = "a spirit scores the southernmost row that it reaches, and the forest's top row is row 1";

problem_lab::mistakes! {
    pub enum Mistake {
        StartsOneRowLow => (
            1,
            "a golem never rolls from row -1, as when it starts one row too low or row 1 is not checked for golems",
            ABOVE,
        ),
        StartsTwoRowsLow => (1, "a golem starts with its centre already in row 1, whatever is in the way", ABOVE),
        NoRollWithTheCentreAbove => (1, "a golem cannot roll while its centre is above the forest", ABOVE),
        NoRollUntilInside => (1, "a golem cannot roll while any part of it is above the forest", ABOVE),
        SkyWrapsAround => (1, "the cells above the forest are read from its last rows, as a negative index does in Python", FREE),
        SkyWrapsAroundInRolls => (1, "a roll reads the cells above the forest from its last rows, as a negative index does in Python", FREE),
        EastBeforeWest => (2, "a roll east is tried before a roll west", ORDER),
        NoFallAfterARoll => (2, "a golem falls, then rolls west, then rolls east, and never goes back to an earlier move", ORDER),
        RollsOnBeforeFalling => (2, "a golem that has just rolled keeps rolling, though it could fall", ORDER),
        FiveRunsOfMoves => (2, "a golem falls, rolls west, falls, rolls east and falls, each as far as it can, and then stops", ORDER),
        RollsOnlyOnce => (2, "a golem rolls once at most", ORDER),
        RollsDiagonally => (3, "a roll checks only where the golem ends, and not the sideways step before it", FIVE),
        RollMissesTheArm => (3, "a roll does not check the cell where the leading arm ends", FIVE),
        RollMissesTheFoot => (3, "a roll does not check the cell where the south arm ends", FIVE),
        NoRollToTheWestWall => (3, "a golem never rolls so that its arm is in column 1", FIVE),
        NoRollToTheEastWall => (3, "a golem never rolls so that its arm is in column C", FIVE),
        NoRollToTheSouthWall => (3, "a golem never rolls so that its arm is in row R", FIVE),
        ExitDoesNotTurn => (4, "the exit stays on its side when the golem rolls", TURNS),
        ExitTurnsTheWrongWay => (4, "a roll west turns the exit clockwise, and a roll east counter-clockwise", TURNS),
        ExitAlwaysTurnsClockwise => (4, "a roll west turns the exit clockwise", TURNS),
        ExitAlwaysTurnsCounterClockwise => (4, "a roll east turns the exit counter-clockwise", TURNS),
        NorthExitTurnsEast => (4, "a roll west turns a north exit to the east, as `abs(d - 1)` does", "it goes to the west"),
        HalfARollTurnsTheExit => (4, "the exit turns when the golem could step sideways, though not south from there", TURNS),
        ExitIsMirrored => (4, "an exit that ends on the east is put on the west, and the other way round", "0 is north, 1 east, 2 south and 3 west"),
        NorthArmMayStickOut => (5, "a golem with its centre in row 1 stays and scores, though its north arm is outside", STICKS_OUT),
        CentreMayStickOut => (5, "a golem stays and scores if any part of it is inside the forest", STICKS_OUT),
        TopRowCountsAsOutside => (5, "the forest is emptied when a golem stops with its north arm in row 1", STICKS_OUT),
        ForestIsNotEmptied => (5, "the other golems stay when one sticks out", EMPTIED),
        ExitsAreNotCleared => (5, "the cells of old exits still work as exits after the forest is emptied", EMPTIED),
        LastRowIsNotCleared => (5, "row R keeps its golems' cells when the forest is emptied", EMPTIED),
        LastColumnIsNotCleared => (5, "column C keeps its golems' cells when the forest is emptied", EMPTIED),
        GolemTriesAgain => (5, "a golem that sticks out comes down again into the emptied forest", "it leaves too, and scores nothing"),
        EndsWhenAGolemSticksOut => (5, "no golem scores after one has stuck out", EMPTIED),
        SpiritLeavesAnywhere => (6, "a spirit steps between any two golems that touch", ONLY_EXITS),
        OnlyTheFirstExitMatters => (6, "once out of its own golem, a spirit steps between any two that touch", ONLY_EXITS),
        ExitsWorkBothWays => (6, "a spirit may also leave a golem by stepping onto another golem's exit", ONLY_EXITS),
        LeavesAnywhereForALaterGolem => (6, "a spirit steps from any cell into a golem that came later", ONLY_EXITS),
        SpiritNeverLeaves => (6, "a spirit stays in its own golem", ANY_GOLEM),
        SpiritChangesGolemOnce => (6, "a spirit goes no further than the golems that touch its own exit", ANY_GOLEM),
        OnlyIntoEarlierGolems => (
            6,
            "an exit never leads into a golem that came later, as when each golem's best row is stored once and reused",
            ANY_GOLEM,
        ),
        ExitLeadsOnlyStraightOn => (6, "an exit leads only to the cell straight ahead of it", ANY_GOLEM),
        ExitLeadsToOneGolem => (6, "an exit that touches several golems leads only into the first, clockwise from north", ANY_GOLEM),
        NoStepOntoAnotherExit => (6, "a spirit cannot step from one exit onto another", "it may enter a golem at any cell"),
        NoWayInFromAnExit => (6, "a spirit that enters a golem at its exit cannot go on to its centre", "it moves freely within a golem"),
        SpiritNeverStepsNorth => (6, "a spirit never steps north", "it steps in all four directions"),
        RowsOneTooSmall => (7, "each score is 1 too small, as when rows count from 0 or a golem's centre is scored", ROW),
        RowsOneTooLarge => (7, "each score is 1 too large", ROW),
        RowsTwoTooLarge => (7, "each score is 2 too large, as when the spare rows above the forest are counted", ROW),
        SumStartsAgain => (7, "the sum goes back to 0 when the forest is emptied", "the earlier scores are kept"),
    }
}
