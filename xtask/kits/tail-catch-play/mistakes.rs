//! The known mistakes. `rules` and `ball` make each where its rule is.

// What the statement says, where several mistakes break one rule.
const EACH: &str = "every team moves one cell in every round, before the ball is thrown";
const FULL: &str = "its head takes the cell that its tail leaves, and the others follow";
const SECOND: &str = "the person behind the head is always a 2, even if the tail is beside the head";
const BACK: &str = "from the right the rows go from n to 1, and from the top the columns go from n to 1";
const SIDES: &str = "the ball comes from the left, then the bottom, then the right, then the top";
const LINES: &str = "each side has n rounds, one for each of its lines, and round 1 is along row 1";
const AGAIN: &str = "round 4n comes from the top along column 1, and round 4n + 1 is like round 1";
const FIRST: &str = "the first person in the ball's way catches it, and nobody else";
const PLACE: &str = "the place is counted along the team from its head, which is 1, before the team turns";
const SQUARE: &str = "the p-th person scores p x p";
const TURNS: &str = "each catch reverses the whole order of the team that made it, and of no other";
const LASTS: &str = "there are k rounds";
const TOTAL: &str = "print the sum of every catch by every team";

problem_lab::mistakes! {
    pub enum Mistake {
        ThrowsBeforeMoving => (1, "the ball is thrown before the teams move", EACH),
        ScanMovesATeamAgain => (1, "a team moves again when the scan of the board reaches its head's new cell", EACH),
        OneHeadInARow => (1, "only the first head in each row of the input is found, so another team there never moves", EACH),
        FullTeamStands => (1, "a team that fills its track does not move", FULL),
        FullTeamMovesBackwards => (1, "a team that fills its track moves tail first", FULL),
        ReadsBackwardsFromTheRight => (
            1,
            "a team that fills its track is read backwards if its tail is found first, looking right, up, left, down",
            SECOND,
        ),
        ReadsBackwardsClockwise => (
            1,
            "a team that fills its track is read backwards if its tail is found first, looking up, right, down, left",
            SECOND,
        ),
        ReadsBackwardsVerticalFirst => (
            1,
            "a team that fills its track is read backwards if its tail is found first, looking up, down, left, right",
            SECOND,
        ),
        RowsNeverGoBack => (2, "the balls from the right go along rows 1 to n", BACK),
        ColumnsNeverGoBack => (2, "the balls from the top go along columns 1 to n", BACK),
        LinesNeverGoBack => (2, "the balls from the right and from the top go along lines 1 to n", BACK),
        BottomBallsFlyDown => (2, "in rounds n + 1 to 2n the ball comes from the top", SIDES),
        RightBallsFlyRight => (2, "in rounds 2n + 1 to 3n the ball comes from the left", SIDES),
        TopBallsFlyUp => (2, "in rounds 3n + 1 to 4n the ball comes from the bottom", SIDES),
        TopAndBottomSwapped => (2, "the ball flies the wrong way along every column", SIDES),
        OneLineAhead => (2, "each round has the next round's line, as when rounds count from 1 and lines from 0", LINES),
        ChangesSideEarly => (2, "in rounds n, 2n, 3n and so on, the ball already comes from the next side", LINES),
        SidesAreOneShort => (2, "the ball changes sides after n - 1 rounds", LINES),
        Round4nIsLost => (2, "no ball is caught in rounds 4n, 8n and so on, where round % 4n is 0", AGAIN),
        NoBallAfter4n => (2, "no ball is caught after round 4n", AGAIN),
        StaysOnTheLastSide => (2, "after round 4n the ball keeps coming from the top", AGAIN),
        FullTeamsHeadIsErased => (
            3,
            "the ball passes the head of a team that fills its track, as when the tail's old cell is cleared last",
            FIRST,
        ),
        StopsOneCellShort => (3, "the ball never reaches the last cell of its line", FIRST),
        StopsBeforeIndexZero => (3, "a ball that flies up or left never reaches the first row or column", FIRST),
        SkipsTheFirstCell => (3, "the ball passes a person on the first cell of its line", FIRST),
        FreeTrackStopsTheBall => (3, "the ball is lost at a track cell with nobody on it", FIRST),
        EverybodyCatches => (3, "the ball flies on after a catch, and everybody in its line catches it", FIRST),
        EveryTeamCatches => (3, "each team in the ball's line catches it once", FIRST),
        FirstTeamCatches => (3, "of the teams in the ball's line, the first in the input catches it, even behind another", FIRST),
        TailCountsAsSecond => (4, "the tail of a team that fills its track counts as second, being beside the head", PLACE),
        CountsTheShorterWay => (4, "in a team that fills its track, the place is counted the shorter way round", PLACE),
        CountsFromTheTail => (4, "the place is counted from the tail, as when the team turns before it scores", PLACE),
        CountsFromZero => (4, "the head's place is 0", PLACE),
        CellIsThePlace => (4, "the number on the cell, 1, 2 or 3, is taken for the place", PLACE),
        NotSquared => (4, "the p-th person scores p", SQUARE),
        XorForSquare => (4, "the p-th person scores p ^ 2, which is exclusive or", SQUARE),
        NeverTurns => (5, "a team does not turn after a catch", TURNS),
        AllTeamsTurn => (5, "all the teams turn after a catch", TURNS),
        TurnsAgainAfterAMiss => (5, "when nobody catches the ball, the last team that did turns again", TURNS),
        OnlyTheEndsSwap => (5, "the head and the tail are swapped in the team's list, though the rest is not reversed", TURNS),
        PlacesAreKept => (5, "a team that has turned still counts its places from its first head", TURNS),
        OneRoundShort => (6, "k - 1 rounds are played", LASTS),
        OneRoundTooMany => (6, "k + 1 rounds are played", LASTS),
        PointsAreOverwritten => (6, "a team's points are replaced by those of its latest catch", TOTAL),
        PrintsTheBestTeam => (6, "only the best team's points are printed", TOTAL),
    }
}
