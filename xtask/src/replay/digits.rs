//! Whether a line such as `12` is one number in a board of one column, or two cells that are run together.
//!
//! One board cannot tell, so all the boards of both programs decide it together.

use grid_utils::Grid;

use super::boards::Board;

/// Splits such lines into digits if they look like it. Returns what the reader must know of a guess.
pub fn settle(runs: &mut [&mut [Board]]) -> Option<String> {
    let mut lines: Vec<&str> = Vec::new();
    for run in runs.iter() {
        let is_surely_narrow = run.iter().all(|board| !board.is_bare && board.cells.cols() == 1);
        if is_surely_narrow {
            return None;
        }
        for (index, board) in run.iter().enumerate().filter(|(_, board)| board.is_bare) {
            lines.extend(without_counter(board, index));
        }
    }
    let is_digits = |line: &str| line.bytes().all(|byte| byte.is_ascii_digit());
    let example = *lines.iter().find(|line| line.len() > 1 && is_digits(line))?;
    let has_a_leading_zero = lines.iter().any(|line| line.len() > 1 && line.starts_with('0'));
    let are_all_as_wide = lines.iter().all(|line| line.len() == example.len() && is_digits(line));
    if !has_a_leading_zero && !are_all_as_wide {
        return Some(format!(
            "A line such as `{example}` was read as one number. If each digit is a cell, print spaces between them."
        ));
    }
    for board in runs.iter_mut().flat_map(|run| run.iter_mut()).filter(|board| board.is_bare) {
        split(board);
    }
    (!has_a_leading_zero).then(|| {
        format!("A line such as `{example}` was read as digits. If it is one cell, print it as a list: `[{example}]`.")
    })
}

/// A first line that counts the boards may be a caption, and then its length says nothing.
fn without_counter<'a, 'b>(board: &'b Board<'a>, index: usize) -> &'b [&'a str] {
    let lines = board.cells.cells();
    let counts = lines[0] == index.to_string() || lines[0] == (index + 1).to_string();
    if counts && lines.len() > 1 { &lines[1..] } else { lines }
}

/// A first line of another length becomes a caption. A board with more such lines stays a column.
fn split(board: &mut Board) {
    let lines = board.cells.cells();
    let width = lines[lines.len() - 1].len();
    let (above, rows) = lines.split_at(usize::from(lines[0].len() != width));
    if rows.iter().all(|row| row.len() == width) {
        let digits = rows.iter().flat_map(|row| row.split_inclusive(|_| true)).collect();
        board.caption = format!("{}\n{}", board.caption, above.concat()).trim().to_owned();
        board.cells = Grid::from_vec(rows.len(), width, digits);
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::super::boards::{parse, tests::written};

    #[rstest]
    #[case::a_short_last_row("20\n5\n\n16\n9", "", ">20/5 >16/9", "`20` was read as one number")]
    #[case::a_short_first_row("5\n20\n\n9\n16", "", ">5/20 >9/16", "`20` was read as one number")]
    #[case::a_later_board_tells("18\n21\n\n7\n32", "", ">18/21 >7/32", "`18` was read as one number")]
    #[case::the_other_program_tells("18\n21", "18\n9", ">18/21", "`18` was read as one number")]
    #[case::the_other_prints_lists("18\n21", "[18]\n[21]", ">18/21", "")]
    #[case::the_other_prints_spaces("18\n21", "18 \r\n21 \r\n", ">18/21", "")]
    #[case::a_space_after_the_caption_only("7 \n01\n10", "", "7>0|1/1|0", "")]
    #[case::single_cells("20\n\n5", "", ">20 >5", "`20` was read as one number")]
    #[case::signs("-1\n25", "", ">-1/25", "`25` was read as one number")]
    #[case::nothing_tells("18\n21", "18\n22", ">1|8/2|1", "`18` was read as digits")]
    #[case::counted("1\n121\n212\n\n2\n111\n222", "", "1>1|2|1/2|1|2 2>1|1|1/2|2|2", "`121` was read as digits")]
    #[case::a_leading_zero("15\n110\n010\n\n11\n10", "", "15>1|1|0/0|1|0 >1|1/1|0", "")]
    #[case::single_digits("1\n5\n\n-1\n4", "", ">1/5 >-1/4", "")]
    fn lines_of_one_number(#[case] own: &str, #[case] other: &str, #[case] expected: &str, #[case] said: &str) {
        let (mut own, mut other) = (parse(own), parse(other));
        let mut runs = vec![&mut own[..], &mut other[..]];
        runs.retain(|run| !run.is_empty());
        let note = super::settle(&mut runs).unwrap_or_default();
        assert_eq!(written(&own), expected);
        assert!(note.contains(said) && note.is_empty() == said.is_empty(), "{note}");
    }
}
