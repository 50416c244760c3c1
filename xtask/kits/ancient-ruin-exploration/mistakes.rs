//! The known mistakes. `rules` makes each where its rule is.

// What the statement says, where several mistakes break one rule.
const ALL_27: &str = "each of the nine squares may be rotated by 90, 180 or 270 degrees";
const HALF_TURN: &str = "at 180 degrees each piece goes to the cell opposite, across the centre";
const MOST: &str = "it goes by the worth of all the relics that the rotation itself makes";
const TIE: &str = "the smallest angle wins, then the smallest column, and then the smallest row";
const FILL: &str = "all the empty cells are filled column by column from the left, each from the bottom up";
const IN_ORDER: &str = "the wall's pieces are used from first to last, each once in the whole game";
const CHAIN: &str = "relics are taken and filled until there is none";
const ENDS: &str = "the game ends at once when no rotation makes a relic, and nothing is printed for that turn";
const LASTS: &str = "K turns are played, as long as some rotation makes a relic";
const WORTH: &str = "each turn's number is the count of all the pieces that were taken in that turn";

problem_lab::mistakes! {
    pub enum Mistake {
        CounterClockwise => (
            1,
            "270 degrees clockwise is preferred to 180, and 180 to 90, as when squares are rotated counter-clockwise",
            "angles are clockwise, and the smallest wins a tie",
        ),
        OnlyQuarterTurns => (1, "squares are only ever rotated by 90 degrees, as when each rotation starts again from the unrotated ruin", ALL_27),
        NoThreeQuarterTurns => (1, "270 degrees is never tried", ALL_27),
        LastSquaresLeftOut => (1, "a square that reaches the last row or column is never tried", ALL_27),
        HalfTurnSwapsRows => (1, "180 degrees only swaps the square's top and bottom rows", HALF_TURN),
        HalfTurnSwapsColumns => (1, "180 degrees only swaps the square's left and right columns", HALF_TURN),
        HalfTurnMirrorsDiagonally => (1, "180 degrees mirrors the square in a diagonal, as when its formula has row and column swapped", HALF_TURN),
        RelicsNeedFour => (2, "a group of exactly 3 is not a relic", "3 pieces or more are one"),
        BlocksCountTwice => (
            2,
            "a piece that the search reaches from two sides is counted twice, as when cells are marked on leaving the queue",
            "a relic is worth its number of pieces",
        ),
        ChainDecides => (3, "the rotation is chosen by all that its turn would take, with the relics that filling makes", MOST),
        LargestRelicDecides => (3, "the rotation is chosen by its largest relic alone", MOST),
        RelicCountDecides => (3, "the rotation is chosen by how many relics it makes, whatever their sizes", MOST),
        RowBeforeColumn => (3, "a tie between rotations goes by the centre's row before its column", TIE),
        ColumnBeforeAngle => (3, "a tie between rotations goes by the column, then the row, and only then the angle", TIE),
        RowBeforeAngle => (3, "a tie between rotations goes by the row, then the column, and only then the angle", TIE),
        LargestRow => (3, "a tie between rotations within one column goes to the largest row", TIE),
        LargestColumnAndRow => (3, "a tie at one angle goes to the largest column, and then the largest row", TIE),
        LargestRowAndColumn => (3, "a tie at one angle goes to the largest row, and then the largest column", TIE),
        ThreeQuartersBeforeHalf => (3, "a tie between 180 and 270 degrees goes to 270", TIE),
        TieOrderReversed => (3, "a tie goes to the largest angle, then the largest column, and then the largest row", TIE),
        TieGoesToTheLastSquare => (3, "a tie goes to the largest row, then the largest column, and then the largest angle", TIE),
        FillsFromTheTop => (4, "each column is filled from the top down", FILL),
        FillsFromTheRight => (4, "the columns are filled from the right", FILL),
        FillsRowsFromTheBottom => (4, "cells are filled row by row from the bottom", FILL),
        FillsInReadingOrder => (4, "cells are filled row by row from the top", FILL),
        FillsRelicByRelic => (4, "one relic's cells are all filled before the next one's", FILL),
        TakesOneRelicAtATime => (4, "only the first relic is taken before the ruin is filled", "all the relics are taken at once"),
        WallRestartsEachTurn => (4, "each turn starts again from the wall's first piece", IN_ORDER),
        WallReadBackwards => (4, "the wall is used from its last piece to its first", IN_ORDER),
        NoChain => (5, "relics that filling makes are not taken in that turn", CHAIN),
        ChainStopsAfterOne => (5, "relics are taken at most twice in a turn", CHAIN),
        RuinRestartsEachTurn => (6, "each turn starts from the ruin in the input", "it starts from what the turn before left"),
        GoesOnAfterTheFirstRotation => (6, "when no rotation makes a relic, the top-left square is rotated by 90 degrees and the game goes on", ENDS),
        GoesOnAfterTheLastRotation => (6, "when no rotation makes a relic, the bottom-right square is left rotated by 270 degrees and the game goes on", ENDS),
        OneTurnShort => (6, "K - 1 turns are played", LASTS),
        OneTurnTooMany => (6, "K + 1 turns are played", LASTS),
        PrintsAZero => (7, "0 is printed for the turn in which no rotation makes a relic", ENDS),
        PrintsZerosToTheEnd => (7, "once no rotation makes a relic, 0 is printed for each turn that is left", ENDS),
        ChainNotCounted => (7, "relics that filling makes are taken, though not counted", WORTH),
        FirstRelicsCountTwice => (7, "the relics that the rotation makes are counted twice", WORTH),
        RunningTotal => (7, "each turn's number includes the turns before it", WORTH),
    }
}
