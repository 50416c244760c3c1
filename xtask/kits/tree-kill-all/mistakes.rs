//! The known mistakes. `rules` makes each where its rule is.

// What the statement says, where several mistakes break one rule.
const SHARE: &str = "the trees are divided by the number of neighbours with no wall, no tree and no herbicide";
const AT_ONCE: &str = "all cells seed at the same moment, and what they give to one cell adds up";
const COUNT: &str = "only the trees that would die count, and a diagonal ends at a wall or a cell with no tree";
const TIE: &str = "the smallest row wins, and then the smallest column";
const ENDS: &str = "a diagonal ends at the first wall or cell with no tree";
const STAY: &str = "walls stay for good";
const LIES: &str = "it keeps seeds off a cell for the next C years, and is gone in the year after";
const ANEW: &str = "the C years start anew";

problem_lab::mistakes! {
    pub enum Mistake {
        GrowsBesideWalls => (1, "a wall counts as a neighbour with trees", "only neighbours with trees count"),
        SharesFromBeforeGrowth => (2, "shares are worked out from the trees before they grew", "they grow first"),
        HerbicideTakesAShare => (2, "a neighbour with herbicide counts in the division, though it gets nothing", SHARE),
        ShareIsAQuarter => (2, "the trees are always divided by 4", SHARE),
        ZeroTreesStand => (
            2,
            "a cell that is seeded with 0 trees counts as a cell with trees, as when it is added to a list of them",
            "a share is rounded down, and a cell that gets 0 stays empty",
        ),
        LastShareWins => (3, "a share replaces the one that the cell got before", AT_ONCE),
        FirstShareWins => (3, "a cell that has just been seeded is no longer free for its other neighbours", AT_ONCE),
        NewTreesSeedAtOnce => (3, "the board is seeded in place, so new trees seed in the same year", AT_ONCE),
        CountPassesEmptyCells => (4, "a spray's kills are counted on past a cell with no tree", COUNT),
        CountPassesWalls => (4, "a spray's kills are counted on past a wall", COUNT),
        CountPassesEverything => (4, "a spray's kills are counted on past walls and cells with no tree", COUNT),
        WallsCountAsMinusOne => (4, "the wall that ends a diagonal adds its -1 to the kills", COUNT),
        FarWallsCountAsMinusOne => (4, "a wall that is exactly K cells away adds its -1 to the kills", COUNT),
        SpraysFromEmptyCells => (4, "a spray on a cell with no tree kills along its diagonals", "it kills nothing"),
        TieGoesToTheLastCell => (5, "a tie goes to the largest row, and then the largest column", TIE),
        TieGoesByColumn => (5, "a tie goes by the column before the row", TIE),
        TieGoesToTheRight => (5, "a tie in one row goes to the largest column", TIE),
        PassesEmptyCells => (6, "a diagonal runs on past a cell with no tree", ENDS),
        PassesHerbicide => (6, "a diagonal runs on past a cell with herbicide, which has no tree", ENDS),
        PassesWalls => (6, "a diagonal runs on past a wall", ENDS),
        PassesEverything => (6, "a diagonal runs on past walls and cells with no tree", ENDS),
        OnlyTheSprayPassesEmptyCells => (6, "the kills are counted rightly, though the spray runs on past a cell with no tree", ENDS),
        OnlyTheSprayPassesEverything => (6, "the kills are counted rightly, though nothing stops the spray itself", ENDS),
        EmptyCellIsNotCovered => (6, "the cell with no tree that ends a diagonal gets no herbicide", "it is covered too"),
        CentreGetsNoHerbicide => (6, "the sprayed cell itself gets no herbicide", "it is covered like its diagonals"),
        ReachIsOneShort => (6, "a diagonal is at most K - 1 cells long", "it is up to K cells long"),
        SprayRemovesWalls => (6, "a wall that the spray reaches becomes an empty cell with herbicide", STAY),
        WallsWearOff => (6, "walls are gone after the first year, as when herbicide is a negative number that counts up", STAY),
        HerbicideIsIgnored => (7, "cells with herbicide are seeded like any other", LIES),
        HerbicideGoesEarly => (7, "herbicide lasts C - 1 years, as when it is counted down in the year it is sprayed", LIES),
        LaterHerbicideGoesEarly => (7, "herbicide that is sprayed after the first year lasts C - 1 years", LIES),
        HerbicideGoesLate => (7, "herbicide lasts C + 1 years", LIES),
        HerbicideNeverGoes => (7, "herbicide stays for good, as when it counts up to -1 and is then a wall", LIES),
        HerbicideAddsUp => (7, "a cell that is covered again gets C years on top of those it has left", ANEW),
        HerbicideAddsUpWithThisYear => (7, "a cell that is covered again gets C + 1 years on top of those it has left", ANEW),
        HerbicideIsNotRenewed => (7, "a cell that is covered again keeps its old herbicide's years", ANEW),
        BareYearsCountAsMinusOne => (
            8,
            "each year with no tree left adds -1, as when the search for the best cell starts from -1",
            "such a year kills nothing",
        ),
        OneYearShort => (8, "M - 1 years are played", "M years are played"),
    }
}
