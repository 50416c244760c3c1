//! The known mistakes. `rules` makes each where its rule is.

// What the statement says, where several mistakes break one rule.
const AROUND: &str = "each step follows a shortest path around the cells that are closed at that moment";
const ORDER: &str = "the order is up, left, right, down";
const STORE: &str = "it closes once everybody has taken that minute's step, before the next camp is chosen";
const NEAREST: &str = "the nearest camp is found by walking around all the closed camps and stores";
const TIE: &str = "the camp with the smallest row wins, and then the smallest column";
const CAMP: &str = "a camp closes for good when somebody enters there";
const LAST: &str = "the answer is the minute in which the last of all M people arrives";

problem_lab::mistakes! {
    pub enum Mistake {
        NoStepsUntilAllAreIn => (1, "nobody steps until all M people have entered", "those on the board step in every minute"),
        NothingIsInTheWay => (2, "closed cells are ignored, so every distance is rows plus columns", AROUND),
        WalksOverClosedCells => (2, "people walk over closed cells", AROUND),
        PathIsPlannedOnce => (2, "a walk's length is fixed on entering, even if a cell of its path closes later", AROUND),
        TakesEveryPathAtOnce => (
            2,
            "a person takes the path that turns out best, as when one search from the camp grows by a layer each minute",
            "a person is on one cell, and may have to turn back from there when the way closes",
        ),
        DownBeforeSideways => (3, "down is preferred to left and right, as in the order up, down, left, right", ORDER),
        DownBeforeLeft => (3, "down is preferred to left, as in the order up, right, down, left", ORDER),
        DownBeforeRight => (3, "down is preferred to right, as in the order up, left, down, right", ORDER),
        SidewaysBeforeUp => (3, "left and right are preferred to up, as in the order left, right, up, down", ORDER),
        UpComesLast => (3, "down is preferred to left and up comes last, as in the order right, down, left, up", ORDER),
        OrderIsReversed => (3, "of equally short paths, the one that starts down is preferred, and up comes last", ORDER),
        StoreClosesAtOnce => (4, "a store closes the moment it is reached, before the later people have stepped", STORE),
        StoreClosesAfterTheCampIsChosen => (4, "a camp is chosen as if the stores reached in that minute were still open", STORE),
        StoreClosesAMinuteLate => (4, "a store stays open during the steps of the minute after it is reached", STORE),
        StoresNeverClose => (4, "a store stays open after it is reached", STORE),
        CampByRowsPlusColumns => (5, "a camp's distance is rows plus columns, whatever closed cells are in the way", NEAREST),
        CampSearchCrossesStores => (
            5,
            "closed stores do not count when a camp is chosen, as when all are chosen at the start",
            NEAREST,
        ),
        CampSearchCrossesCamps => (5, "the search for a camp passes through closed camps", NEAREST),
        FirstCampFound => (
            5,
            "of equally near camps, the first that a search from the store meets is taken",
            "all the nearest are compared by row and then column, which no order of directions does",
        ),
        TieGoesByColumn => (5, "a tie between camps goes by the column before the row", TIE),
        TieGoesToTheLastCamp => (5, "a tie goes to the camp with the largest row, and then the largest column", TIE),
        TieGoesToTheRight => (5, "a tie between camps in one row goes to the largest column", TIE),
        TieGoesByRowOrColumn => (5, "in a tie, a camp with a smaller column wins even if its row is larger", TIE),
        CampsNeverClose => (6, "a camp stays open, to be crossed and to be entered at again", CAMP),
        CampIsUsedAgain => (6, "a person may enter at a camp that has been used", CAMP),
        UsedCampsCanBeCrossed => (6, "a used camp is not entered at again, though paths still cross it", CAMP),
        EndsWhenTheBoardIsDone => (7, "the game ends when all on the board have arrived, though others have yet to enter", LAST),
        EndsWithPersonM => (7, "the game ends when person M arrives, though others are still walking", LAST),
        EndsAtTheFirstArrival => (7, "the game ends when one person has arrived", LAST),
        ArrivalsAreCountedAgain => (7, "a person at their store counts as one more arrival in every later minute", LAST),
        OneMinuteShort => (
            7,
            "the answer is 1 too small, as when minutes count from 0, or a person steps in the minute of entering",
            "person 1 enters in minute 1, and takes a first step in minute 2",
        ),
        OneMinuteTooMany => (7, "the answer is 1 too large, as when the clock ticks again after the last arrival", LAST),
    }
}
