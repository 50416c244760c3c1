//! The known mistakes. `game` is a solution that makes any one of them on request.

mod game;

use problem_lab::{Lab, Tokens};

problem_lab::mistakes! {
    pub enum Mistake {
        // Reading
        RowsAndColumnsSwapped,
        DirectionsGoCounterClockwise,
        OneRoundShort,
        OneRoundTooMany,
        PlayersMoveInReverseOrder,
        // Moving
        WallTurnNeverKept,
        WallTurnForgottenInAFight,
        WallTurnUsesUpTheMove,
        WallTurnsRight,
        OldCellStillTaken,
        WinnersCellLeftFree,
        LosersCellLeftFree,
        LoserSkipsItsMove,
        // Fighting
        TieGoesToTheMover,
        TieGoesToTheDefender,
        TieGoesToTheGun,
        TieGoesToTheEarlierPlayer,
        TieGoesToTheLaterPlayer,
        StrengthAloneDecides,
        GunDecidesFirst,
        MoverPicksUpBeforeTheFight,
        PointsAssigned,
        PointsIgnoreGuns,
        PointsGoToTheMover,
        PointsCountedAfterTheDrop,
        TieScoresTheStrengths,
        PointsAddToStrength,
        // Retreating
        LoserForgetsItsDirection,
        LoserTurnsOnce,
        LoserTriesThreeDirections,
        LoserTurnsLeft,
        LoserAlwaysTurnsFirst,
        LoserTurnsAroundAtAWall,
        LoserTurnsByOneMoreEachTime,
        LoserIgnoresPlayers,
        LoserTakesTheMoversDirection,
        LoserPicksUpNothing,
        LoserKeepsItsGun,
        LoserDropsACopy,
        LoserDropsWhereItLands,
        DroppedGunVanishes,
        // Guns
        WinnerPicksUpNothing,
        WinnerPicksBeforeTheDrop,
        DefendingWinnerPicksUpNothing,
        WinnersOldGunVanishes,
        SwappedGunVanishes,
        AlwaysSwaps,
        OnlyTheUnarmedPickUp,
        TakesTheNewestGun,
        TakesTheOldestGun,
        TakenGunStays,
        EqualGunsMerge,
        TakingRemovesEqualGuns,
        CellKeepsOnlyItsStrongestGun,
        CellKeepsOnlyItsNewestGun,
    }
}

problem_lab::mistakes! {
    pub enum TooSmall {
        RoomFor29Players,
        RoomFor19Rows,
        RoomFor19Columns,
        RoomFor499Rounds,
        RoomFor2GunsOnACell,
        RoomFor4GunsOnACell,
        GunsIn16Bits,
        GunsBelow100000,
        StrengthsBelow100,
        PointsIn16Bits,
        PointsInAFloat,
    }
}

pub fn add_to<T>(lab: Lab<T>) -> Lab<T> {
    lab.mistakes(Mistake::ALL, play)
        .large_mistakes(TooSmall::ALL, |input, too_small| game::play(input, None, too_small))
}

pub fn play(input: &mut Tokens, mistake: Option<Mistake>) -> String {
    game::play(input, mistake, None)
}
