//! The known mistakes. `rules` and `route` make each where its rule is.

// What the statement says, where several mistakes break one rule.
const KINDS: &str = "kind 1 starts facing right, and kind 2 starts facing down";
const NEAR: &str = "just those within 3 cells move, counting rows plus columns";
const EDGE: &str =
    "it turns round, steps in the same turn unless the seeker is in its way, and keeps its new direction";
const WAITS: &str = "a runner with the seeker in its way stays, facing as it does";
const BACK: &str = "from (1, 1) it walks the same way back, so its first three legs have n - 1 cells each";
const FACES: &str = "after each step it at once faces the way of its next step";
const ENDS: &str = "it at once faces down on (1, 1), and up on the centre";
const SEES: &str = "it sees its own cell and the two ahead";
const TREE: &str = "a tree hides the runners on its own cell, and no others";
const EVERY: &str = "every runner that is seen is caught";
const LEAVES: &str = "a caught runner leaves the game";
const SCORES: &str = "each runner caught in turn t scores t, counting turns from 1";
const LASTS: &str = "there are k turns";

problem_lab::mistakes! {
    pub enum Mistake {
        SeekerMovesFirst => (1, "the seeker moves before the runners", "the runners move first"),
        KindsSwapped => (1, "kind 1 starts facing down, and kind 2 facing right", KINDS),
        StartsFacingLeft => (1, "a runner of kind 1 starts facing left", KINDS),
        StartsFacingUp => (1, "a runner of kind 2 starts facing up", KINDS),
        RowsAndColumnsSwapped => (1, "x is read as the column, and y as the row", "the row comes first"),
        AllRunnersMove => (2, "every runner moves, however far it is from the seeker", NEAR),
        ReachIsTwo => (2, "a runner that is exactly 3 cells from the seeker does not move", NEAR),
        ReachIsASquare => (2, "runners move if they are within 3 rows and 3 columns of the seeker", NEAR),
        FarRunnersVanish => (2, "runners that are too far to move are lost, as when only movers are copied", "they stay"),
        ScanMovesARunnerAgain => (2, "a runner moves again when the scan of the board reaches its new cell", "each moves once"),
        NoEdge => (3, "runners walk off the board", EDGE),
        NewDirectionIsLost => (3, "a runner steps back from the edge, though still faces it afterwards", EDGE),
        TurningTakesTheMove => (3, "a runner that turns at the edge does not step in that turn", EDGE),
        StaysIfInLineAfterTurning => (
            3,
            "a runner that turns at the edge stays if its next cell is in the seeker's row or column, as with `and` for `or`",
            EDGE,
        ),
        StepsOntoTheSeeker => (4, "a runner steps onto the seeker's cell", WAITS),
        StepsOntoTheSeekerAfterTurning => (4, "a runner that has just turned at the edge steps onto the seeker's cell", WAITS),
        TurnsAtTheSeeker => (4, "a runner turns round at the seeker, as it does at the edge", WAITS),
        StaysIfInLine => (
            4,
            "a runner stays if its next cell is in the seeker's row or column, as with `and` for `or`",
            "only the seeker's own cell stops it",
        ),
        BlockedRunnersVanish => (4, "a runner with the seeker in its way is lost, as when only movers are copied", WAITS),
        TreesBlockRunners => (4, "a runner cannot step onto a tree", "trees are no obstacle"),
        SpiralsCounterClockwise => (5, "the seeker goes up and then left", "it goes up and then right"),
        NeverTurnsBack => (5, "the seeker spirals on past (1, 1), off the board", BACK),
        WayBackGrows => (5, "on the way back the legs get longer, and the seeker leaves the board", BACK),
        WayBackShrinksEarly => (5, "on the way back only two legs have n - 1 cells, so the top row is left out", BACK),
        WaitsAtTheEnds => (
            5,
            "the seeker takes a turn to turn round on (1, 1) and the centre, as when its route lists them twice",
            "it steps in every turn",
        ),
        LooksBeforeTurning => (6, "the seeker looks the way that it has just stepped", FACES),
        LateOnTheWayBack => (6, "at the bends of its way back, the seeker looks the way that it has just stepped", FACES),
        FacesAsOnTheWayOut => (6, "on its way back, the seeker faces as it did on that cell on its way out", FACES),
        LateOnTheCorner => (6, "on (1, 1) the seeker still faces up", ENDS),
        EndsAreBends => (6, "on (1, 1) and the centre the seeker makes a quarter turn, and looks right", ENDS),
        SeesTwoCells => (7, "the seeker sees its own cell and one ahead", SEES),
        SeesFourCells => (7, "the seeker sees its own cell and three ahead", SEES),
        SeesThreeAhead => (7, "the seeker sees three cells ahead, and not its own", SEES),
        MissesItsOwnCell => (7, "the seeker sees only the two cells ahead", SEES),
        SeesToTheEdge => (7, "the seeker sees as far as the board's edge", SEES),
        SeesToTheTopAndLeftEdges => (7, "facing up or left, the seeker sees as far as the board's edge", SEES),
        TreesHideNobody => (7, "runners under a tree are caught too", TREE),
        TreesBlockTheView => (7, "a tree also hides the cells behind it", TREE),
        NoTreeOnTheSeekersCell => (7, "runners on the seeker's own cell are caught even under a tree", TREE),
        OneCaughtOnACell => (7, "only the first of the runners on a cell is caught", EVERY),
        OnlyTheNearestCell => (7, "the seeker stops looking at the first cell where it catches somebody", EVERY),
        SkipsAfterACatch => (
            7,
            "the runner after a caught one is passed over, as when a list is changed inside its own loop",
            EVERY,
        ),
        SkipsAfterACatchOnItsCell => (
            7,
            "in the search of each cell, the runner after a caught one is passed over, as when a list is changed inside its own loop",
            EVERY,
        ),
        CaughtRunnersRunOn => (7, "a caught runner keeps moving, and is caught again", LEAVES),
        CaughtRunnersStay => (7, "a caught runner stays on its cell, and is caught again", LEAVES),
        TurnsCountFromZero => (8, "a runner caught in turn t scores t - 1", SCORES),
        OnePointEach => (8, "each runner scores 1", SCORES),
        ScoresOnceACell => (8, "runners caught on one cell score as one", SCORES),
        CountIsNeverReset => (8, "each turn scores for the runners of all earlier turns too", SCORES),
        OneTurnShort => (8, "k - 1 turns are played", LASTS),
        OneTurnTooMany => (8, "k + 1 turns are played", LASTS),
    }
}
