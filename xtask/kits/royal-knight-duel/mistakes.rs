//! The known mistakes. `rules` makes each where its rule is.

// What the statement says, where several mistakes break one rule.
const CODES: &str = "0 is up, 1 is right, 2 is down and 3 is left";
const MOVES: &str = "it moves by one cell, unless a wall or the edge blocks the order";
const PUSHES: &str = "a moving knight pushes all the knights whose cells it enters, and no others";
const ONCE: &str = "an order moves and hurts each pushed knight once";
const COVERS: &str = "a knight can be pushed at every cell of its rectangle";
const EDGE: &str = "a knight may use the whole board, and no part of it may leave the board";
const NOBODY: &str = "if any knight of the push is blocked, nobody moves and nobody is hurt";
const PUSHED: &str = "only the knights that are pushed take damage";
const TRAPS: &str = "it takes 1 for each trap in its whole rectangle, after the move";
const FALLS: &str = "damage is taken from its health, and it falls at 0 or less";
const IGNORED: &str = "such an order does nothing, and the next one follows";
const TOTAL: &str = "print the damage taken by the knights that have not fallen";

problem_lab::mistakes! {
    pub enum Mistake {
        UpDownLeftRight => (1, "0 to 3 are read as up, down, left and right", CODES),
        LeftAndRightSwapped => (1, "1 moves left, and 3 moves right", CODES),
        RowsAndColumnsSwapped => (1, "the steps for rows and columns are swapped, so 0 moves left and 1 down", CODES),
        HeightAndWidthSwapped => (1, "a knight is w rows high and h columns wide", "it is h high and w wide"),
        OrderedKnightStays => (1, "the knight that gets the order pushes others, though keeps its old place", MOVES),
        LoneKnightStays => (1, "a knight that has nobody to push does not move", MOVES),
        NoChain => (2, "a pushed knight does not push the knights in its own way", PUSHES),
        OnlyOneIsPushed => (2, "a knight with several others in its way pushes only the first", PUSHES),
        OnlyCornersPush => (2, "a knight pushes only with its corners, and misses a narrower one between them", PUSHES),
        OverlapTakesHeightForWidth => (2, "the overlap test finds the mover's right edge with h in place of w", PUSHES),
        OverlapTakesTheMoversHeight => (
            2,
            "the overlap test finds the other knight's bottom edge with the mover's height",
            PUSHES,
        ),
        OverlapIsOneTooLarge => (2, "knights that would only touch are taken to overlap, as with r + h for r + h - 1", PUSHES),
        MovedOncePerPusher => (2, "a knight that two knights push at once is moved twice", ONCE),
        MovedOncePerCell => (2, "a knight is moved once for each cell at which it is pushed", ONCE),
        QueueIsKept => (
            2,
            "knights that are left in the search's queue by a blocked order take part in the next one",
            "each order starts from its own knight alone",
        ),
        ErasesItsPusher => (
            2,
            "on the map of knights, clearing a pushed knight's old cells erases the pusher that has just entered them",
            COVERS,
        ),
        ErasesALowerNumber => (
            2,
            "the map of knights is redrawn in number order, so clearing one's old cells erases one that has entered them",
            COVERS,
        ),
        ErasesInReverseOrderOfSearch => (
            2,
            "the map of knights is redrawn in the reverse order of a breadth-first search, so clearing one's old cells can erase another",
            COVERS,
        ),
        OnlyTheOrderedIsBlocked => (3, "walls and the edge do not stop a knight that is pushed", NOBODY),
        NoEdge => (3, "the board's edge stops nobody", EDGE),
        OnlyTheCornerStaysInside => (3, "only a knight's top-left cell is kept on the board", EDGE),
        TopAndLeftWrap => (3, "a knight can leave by the top or the left, where index -1 reads the far side", EDGE),
        LastRowAndColumnBlocked => (3, "a knight is blocked if it would cover the last row or column", EDGE),
        MovesUntilACellIsBlocked => (
            3,
            "knights are moved while the cells ahead are still being checked, and stay moved when one is blocked",
            NOBODY,
        ),
        MovesUntilABranchIsBlocked => (3, "one branch of a push stays moved when a later branch is blocked", NOBODY),
        FreeBranchesMove => (3, "the free branches of a push move although another branch is blocked", NOBODY),
        HurtBeforeTheBlockIsFound => (3, "damage is dealt while the push is checked, and stays if it is blocked", NOBODY),
        OrderedKnightIsHurt => (4, "the knight that gets the order is hurt by traps too", PUSHED),
        BystandersAreHurt => (4, "knights that stand still are hurt by their traps when another moves", PUSHED),
        HurtAtTheOldPlace => (4, "a pushed knight is hurt by the traps where it stood before the move", TRAPS),
        OnlyNewCellsHurt => (4, "a pushed knight is hurt only by the traps that it has just entered", TRAPS),
        OneDamageAtMost => (4, "a pushed knight takes 1 damage, however many traps it is on", TRAPS),
        HurtOncePerPusher => (4, "a knight that two knights push at once is hurt twice", ONCE),
        TrapsAreUsedUp => (4, "a trap is gone once it has hurt a knight", "the traps stay"),
        StandsAtZero => (5, "a knight whose health is exactly 0 does not fall", FALLS),
        StandsBelowZero => (5, "a knight whose health goes past 0 to a negative number does not fall", FALLS),
        HealthNeverDrops => (5, "a knight falls only if a single push takes all the health that it began with", FALLS),
        HealthLosesTheTotal => (5, "each push takes all of a knight's damage so far from its health again", FALLS),
        FallenAreInTheWay => (5, "a fallen knight stays on the board, to be pushed and to block", "it is taken off"),
        FallenObey => (5, "a fallen knight that gets an order still moves and pushes", IGNORED),
        FallenPush => (5, "a fallen knight that gets an order still pushes, from where it fell", IGNORED),
        EndsAtAnOrderToTheFallen => (5, "the first order to a fallen knight ends the duel", IGNORED),
        DamageOfTheFallenCounts => (6, "the damage of fallen knights is added too", TOTAL),
        HealthOfTheFallenCounts => (6, "all the health that fallen knights began with is added too", TOTAL),
        EarlierDamageOfTheFallenCounts => (6, "the damage that a knight took before the push that felled it still counts", TOTAL),
        PrintsTheHealthLeft => (6, "the health that is left is printed", TOTAL),
        LastOrderLeftOut => (6, "only Q - 1 orders are carried out", "the answer is taken after all Q"),
    }
}
