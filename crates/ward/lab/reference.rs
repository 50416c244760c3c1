//! The rules as written: paint the map one rule after another.

use problem_lab::Tokens;

pub fn count_lit(input: &mut Tokens) -> usize {
    let [ward_row, ward_col, lens_row, lens_col, top, left, bottom, right] = [(); 8].map(|()| input.read::<usize>());
    let mut lit = [[false; 10]; 10];
    let mut paint = |top: usize, left: usize, bottom: usize, right: usize, value: bool| {
        for row in &mut lit[top.max(1)..=bottom.min(9)] {
            row[left.max(1)..=right.min(9)].fill(value);
        }
    };

    paint(ward_row.saturating_sub(2), ward_col.saturating_sub(2), ward_row + 2, ward_col + 2, true);
    let ward_is_in_the_bush = (top..=bottom).contains(&ward_row) && (left..=right).contains(&ward_col);
    paint(top, left, bottom, right, ward_is_in_the_bush);
    paint(lens_row.saturating_sub(2), lens_col.saturating_sub(2), lens_row + 2, lens_col + 2, false);
    if ward_row.abs_diff(lens_row) <= 2 && ward_col.abs_diff(lens_col) <= 2 {
        return 0;
    }
    lit.iter().flatten().filter(|&&cell| cell).count()
}
