//! A solution that makes any one mistake on request.

use Mistake::*;
use problem_lab::Tokens;

problem_lab::mistakes! {
    pub enum Mistake {
        LensStopsShortDownAndRight,
        LensStopsShortUpAndLeft,
        LensIsThreeWide,
        LensIsADiamond,
        LensRowAndColumnSwapped,
        LensHidesNothing,
        LensSparesTheBush,
        LensHidesOnlyTheBush,
        LensSkipsTheFirstRow,
        LensSkipsTheLastColumn,
        NeverDestroyed,
        DestroyedOnlyUnderTheLens,
        DestroyedOnlyWithinOneCell,
        DestroyedByRowOrColumn,
        DestroyedWhenTheRangesTouch,
        TheBushShieldsTheWard,
        DestroyedWardStillLightsItsBush,
        SightIsThreeWide,
        SightIsADiamond,
        SightRunsIntoTheNextRow,
        OwnCellNotCounted,
        BushSeenFromOutside,
        BushLitWhenInSight,
        InsideSeesOnlyItsSight,
        InsideSeesOnlyTheBush,
        SightAndBushCountedTwice,
        BushLosesItsLastRow,
        BushLosesItsLastColumn,
        BushEdgeIsOutside,
        InsideJudgedByRowAlone,
        InsideJudgedByColumnAlone,
        CornersReadAsRowsThenColumns,
        RowZeroCounted,
        ColumnZeroCounted,
        RowTenCounted,
        ColumnTenCounted,
        MapIsEightWide,
    }
}

pub fn count_lit(input: &mut Tokens, mistake: Option<Mistake>) -> usize {
    let is = |this| mistake == Some(this);
    let [ward, mut lens, mut first, mut last] = [(); 4].map(|()| (input.read::<i32>(), input.read::<i32>()));
    match mistake {
        Some(LensRowAndColumnSwapped) => lens = (lens.1, lens.0),
        Some(CornersReadAsRowsThenColumns) => (first.1, last.0) = (last.0, first.1),
        Some(BushLosesItsLastRow) => last.0 -= 1,
        Some(BushLosesItsLastColumn) => last.1 -= 1,
        _ => {}
    }
    let in_rows = |row| (first.0..=last.0).contains(&row);
    let in_cols = |col| (first.1..=last.1).contains(&col);
    let in_bush = |(row, col)| in_rows(row) && in_cols(col);
    let square = |a: (i32, i32), b: (i32, i32)| (a.0 - b.0).abs().max((a.1 - b.1).abs());
    let diamond = |a: (i32, i32), b: (i32, i32)| (a.0 - b.0).abs() + (a.1 - b.1).abs();

    let in_lens = |cell: (i32, i32)| match mistake {
        Some(LensStopsShortDownAndRight) => square(cell, lens) <= 2 && cell.0 < lens.0 + 2 && cell.1 < lens.1 + 2,
        Some(LensStopsShortUpAndLeft) => square(cell, lens) <= 2 && cell.0 > lens.0 - 2 && cell.1 > lens.1 - 2,
        Some(LensIsThreeWide) => square(cell, lens) <= 1,
        Some(LensIsADiamond) => diamond(cell, lens) <= 2,
        Some(LensSkipsTheFirstRow) => square(cell, lens) <= 2 && cell.0 > 1,
        Some(LensSkipsTheLastColumn) => square(cell, lens) <= 2 && cell.1 < 9,
        _ => square(cell, lens) <= 2,
    };
    let in_sight = |cell: (i32, i32)| match mistake {
        Some(SightIsThreeWide) => square(cell, ward) <= 1,
        Some(SightIsADiamond) => diamond(cell, ward) <= 2,
        Some(SightRunsIntoTheNextRow) => (-1..=1).any(|up| square((cell.0 - up, cell.1 + 9 * up), ward) <= 2),
        _ => square(cell, ward) <= 2,
    };
    let inside = match mistake {
        Some(BushEdgeIsOutside) => first.0 < ward.0 && ward.0 < last.0 && first.1 < ward.1 && ward.1 < last.1,
        Some(InsideJudgedByRowAlone) => in_rows(ward.0),
        Some(InsideJudgedByColumnAlone) => in_cols(ward.1),
        Some(BushLitWhenInSight) => in_sight((ward.0.min(last.0).max(first.0), ward.1.min(last.1).max(first.1))),
        _ => in_bush(ward),
    };
    let destroyed = match mistake {
        Some(NeverDestroyed) => false,
        Some(DestroyedOnlyUnderTheLens) => ward == lens,
        Some(DestroyedOnlyWithinOneCell) => square(ward, lens) <= 1,
        Some(DestroyedByRowOrColumn) => (ward.0 - lens.0).abs() <= 2 || (ward.1 - lens.1).abs() <= 2,
        Some(DestroyedWhenTheRangesTouch) => square(ward, lens) <= 4,
        Some(TheBushShieldsTheWard) => in_lens(ward) && !inside,
        _ => in_lens(ward),
    };

    let times_counted = |cell: (i32, i32)| {
        let hidden = match mistake {
            Some(LensHidesNothing) => false,
            Some(LensSparesTheBush) => in_lens(cell) && !in_bush(cell),
            Some(LensHidesOnlyTheBush) => in_lens(cell) && in_bush(cell),
            _ => in_lens(cell) || (is(OwnCellNotCounted) && cell == ward),
        };
        let seen = match (in_bush(cell), inside) {
            (true, true) if is(DestroyedWardStillLightsItsBush) => return usize::from(!hidden),
            (true, true) if is(SightAndBushCountedTwice) => 1 + usize::from(in_sight(cell)),
            (true, true) => usize::from(!is(InsideSeesOnlyItsSight) || in_sight(cell)),
            (true, false) => usize::from(is(BushSeenFromOutside) && in_sight(cell)),
            (false, _) => usize::from(in_sight(cell) && !(inside && is(InsideSeesOnlyTheBush))),
        };
        if hidden || destroyed { 0 } else { seen }
    };
    let axis = |zero, ten| 1 - i32::from(is(zero))..=9 + i32::from(is(ten)) - i32::from(is(MapIsEightWide));
    let cols = || axis(ColumnZeroCounted, ColumnTenCounted);
    axis(RowZeroCounted, RowTenCounted).flat_map(|row| cols().map(move |col| (row, col))).map(times_counted).sum()
}
