//! The known mistakes. `rules` makes each where its rule is.

// What the statement says, where several mistakes break one rule.
const ROUTE: &str = "of the steps that are on a shortest way, she prefers up, then down, then left, then right";
const TRAMPLED: &str = "all the warriors on the cell that she steps onto are gone, and are not counted";
const WEDGE: &str =
    "a warrior off the cone's middle line hides the whole wedge between straight behind it and the outward diagonal";
const LINE: &str = "a warrior straight ahead of Medusa hides only the cells straight behind it";
const MOST: &str = "each warrior that she sees counts, also where several share a cell, and none that is hidden";
const GAZE_TIE: &str = "among equals she prefers up, then down, then left, then right";
const STONE: &str = "all the warriors that she sees stay where they are, for this turn only";
const ORDERS: &str = "the first step prefers up, down, left, right, and the second left, right, up, down";
const FREE: &str = "a warrior may step onto any nearer cell that Medusa does not see, and onto no other";
const SHARE: &str = "any number of warriors may share a cell, and each counts for itself";
const LINES: &str = "each turn prints its own three numbers, but the one that reaches the park prints only 0";

problem_lab::mistakes! {
    pub enum Mistake {
        RouteGoesSidewaysFirst => (1, "Medusa's steps prefer left, right, up, down", ROUTE),
        RouteGoesClockwise => (1, "Medusa's steps prefer up, right, down, left", ROUTE),
        RouteGoesRightFirst => (1, "Medusa's steps prefer right, down, left, up", ROUTE),
        RouteGoesRightBeforeLeft => (1, "Medusa's steps prefer up, down, right, left", ROUTE),
        RouteTakesTheLastStep => (1, "Medusa's steps prefer right, left, down, up, as when the last of equal steps wins", ROUTE),
        RouteIsFoundBackwards => (1, "Medusa walks the way that the preferences give from the park to her home", ROUTE),
        RouteIsFoundBackwardsInReverse => (
            1,
            "Medusa walks the way that is found from the park to her home, preferring right, left, down, up",
            ROUTE,
        ),
        TrampledWarriorsAttack => (2, "the warriors that Medusa steps onto count as attackers", TRAMPLED),
        OnlyOneIsTrampled => (2, "only one of the warriors that Medusa steps onto is removed, and the rest attack", TRAMPLED),
        ConeLacksItsEdges => (3, "the cells on the cone's two diagonals are not seen", "they are part of the cone"),
        NobodyIsHidden => (4, "Medusa sees her whole cone", "a warrior hides cells behind it"),
        OutsidersCastShadows => (4, "a warrior beside the cone hides cells too", "only a warrior in the cone hides any"),
        ShadowsAreStraight => (4, "a warrior hides only the cells straight behind it", WEDGE),
        ShadowsAreDiagonal => (4, "a warrior off the middle line hides only the cells diagonally behind it", WEDGE),
        ShadowsAreHollow => (4, "a warrior hides the straight line and the diagonal behind it, though not the cells between", WEDGE),
        ShadowsAreTwoWide => (4, "a warrior's wedge stops widening, so it hides only its own line and the next", WEDGE),
        ShadowsLeanInwards => (4, "a warrior's wedge opens towards the cone's middle", WEDGE),
        WedgesOnlyOnTheDiagonals => (4, "only a warrior exactly on Medusa's diagonal hides a wedge, and the others a line", WEDGE),
        ShadowsAreCones => (4, "every warrior hides a whole cone, to both sides", WEDGE),
        MiddleShadowIsACone => (4, "a warrior straight ahead of Medusa hides a whole cone", LINE),
        MiddleCastsNoShadow => (4, "a warrior straight ahead of Medusa hides nothing", "it hides the cells straight behind it"),
        GazeCountsTheHidden => (5, "hidden warriors count when Medusa chooses where to look", MOST),
        HiddenAreCountedAsStone => (5, "hidden warriors count, both in Medusa's choice and in the number turned to stone", MOST),
        HiddenCrowdLosesOne => (5, "where several warriors are hidden on one cell, all but one still count as seen", MOST),
        GazeCountsCells => (5, "warriors that share a cell count as one when Medusa chooses where to look", MOST),
        StonesAreCountedByCell => (5, "warriors that share a cell count as one, both in Medusa's choice and in the number turned to stone", MOST),
        GazeTieGoesClockwise => (5, "among equal views Medusa prefers up, right, down, left", GAZE_TIE),
        GazeTieGoesSideways => (5, "among equal views Medusa prefers left, right, up, down", GAZE_TIE),
        GazeTieGoesToTheLast => (5, "among equal views Medusa prefers right, left, down, up, as when `>=` picks the best", GAZE_TIE),
        StoneLasts => (5, "a warrior that has been turned to stone never moves again", STONE),
        StonesVanish => (5, "a warrior that is turned to stone is gone after that turn", STONE),
        BothStepsVerticalFirst => (6, "a warrior's second step prefers up and down, like its first", ORDERS),
        BothStepsSidewaysFirst => (6, "a warrior's first step prefers left and right, like its second", ORDERS),
        StepOrdersSwapped => (6, "a warrior's first step prefers left and right, and its second up and down", ORDERS),
        WarriorsEnterHerSight => (6, "a warrior steps onto cells that Medusa sees", FREE),
        HiddenCellsAreClosed => (6, "a warrior cannot step onto a hidden cell of Medusa's cone", FREE),
        WarriorsNeedRoads => (6, "a warrior steps only onto roads", FREE),
        NoOtherWayIsTried => (6, "a warrior does not try its other nearer cell when Medusa sees the one that it prefers", FREE),
        BlockedWarriorsStepAway => (6, "a warrior with no nearer cell to go to takes one further away", "it stays"),
        WarriorsMergeAtTheStart => (6, "warriors that start on one cell become one warrior", SHARE),
        WarriorsMerge => (6, "warriors on one cell become one warrior", SHARE),
        CrowdsCountOnce => (6, "the steps of warriors that set out from one cell are counted once", SHARE),
        AttackersStay => (7, "a warrior that has attacked stays in the village", "it is gone"),
        SkipsAfterAnAttack => (
            7,
            "the warrior after one that attacks misses its move, as when a list is changed inside its own loop",
            "every warrior that is not stone moves",
        ),
        LastStepNotCounted => (8, "the step onto Medusa's cell is not counted", "every step counts"),
        ParkTurnIsPlayed => (8, "the turn that reaches the park prints three numbers before its 0", LINES),
        StopsWithoutWarriors => (8, "no lines are printed for the turns after the last warrior has gone", LINES),
        NoRoutePrintsZero => (8, "0 is printed when no road leads to the park", "the answer is then -1"),
    }
}
