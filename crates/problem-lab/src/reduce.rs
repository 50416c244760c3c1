//! Makes a failing input smaller by simplifying the choices behind it, for as long as it still fails.

use std::collections::BTreeSet;

use crate::{Choice, Drawn};

/// Past this many numbers, trying every pair of them costs more than it gains.
const FEW: usize = 32;

/// The way to a choice: an index into each group on the way down.
type Path = Vec<usize>;

/// What the reducer needs from its caller. An error ends the reducing, so a spent budget is one too.
pub trait Trial {
    type Stop;

    fn replay(&mut self, choices: Vec<Choice>) -> Result<Drawn, Self::Stop>;
    fn still_fails(&mut self, input: &str) -> Result<bool, Self::Stop>;
}

/// Fewer tokens, then fewer bytes, then smaller numbers. Each step goes down in this order, so reducing ends.
pub fn weight(drawn: &Drawn) -> (usize, usize, u128) {
    fn sum(choices: &[Choice]) -> u128 {
        let of = |choice: &Choice| match choice {
            Choice::Size(number) | Choice::Value(number) => u128::from(*number),
            Choice::Group(inner) => sum(inner),
        };
        choices.iter().map(of).sum()
    }
    (drawn.input.split_ascii_whitespace().count(), drawn.input.len(), sum(&drawn.choices))
}

/// `best` is a failing input at every moment, so it is of use even after an error.
pub fn reduce<T: Trial>(best: &mut Drawn, trial: &mut T) -> Result<(), T::Stop> {
    let mut reducer = Reducer { best, trial };
    loop {
        let before = weight(reducer.best);
        reducer.lower_each(|choice| matches!(choice, Choice::Size(_)))?;
        reducer.delete_items()?;
        reducer.clear_groups()?;
        reducer.lower_each(|choice| matches!(choice, Choice::Value(_)))?;
        if weight(reducer.best) == before {
            reducer.lower_pairs()?;
        }
        if weight(reducer.best) == before {
            return Ok(());
        }
    }
}

struct Reducer<'a, T> {
    best: &'a mut Drawn,
    trial: &'a mut T,
}

impl<T: Trial> Reducer<'_, T> {
    /// Keeps the edit if its input is lighter and still fails. An edit that no longer applies returns `None`.
    fn attempt(&mut self, edit: impl FnOnce(&mut Vec<Choice>) -> Option<()>) -> Result<bool, T::Stop> {
        let mut choices = self.best.choices.clone();
        if edit(&mut choices).is_none() || choices == self.best.choices {
            return Ok(false);
        }
        let candidate = self.trial.replay(choices)?;
        let better = weight(&candidate) < weight(self.best) && self.trial.still_fails(&candidate.input)?;
        if better {
            *self.best = candidate;
        }
        Ok(better)
    }

    /// Takes each number down, to 0 if it can, and otherwise by ever smaller steps.
    fn lower_each(&mut self, wanted: fn(&Choice) -> bool) -> Result<(), T::Stop> {
        for path in paths(&self.best.choices, wanted) {
            let mut step = number(&mut self.best.choices, &path).map_or(0, |number| *number);
            while step > 0 {
                if !self.attempt(|choices| lower(choices, &path, step))? {
                    step /= 2;
                }
            }
        }
        Ok(())
    }

    /// Lowering a size drops a list's last item. This drops any other: one size goes down by one, and the same
    /// item goes from every list of one length, as a player's cell and strength must, or a row and a column.
    fn delete_items(&mut self) -> Result<(), T::Stop> {
        for size in paths(&self.best.choices, |choice| matches!(choice, Choice::Size(1..))) {
            let mut lengths = BTreeSet::new();
            visit_lists(&mut self.best.choices, &mut |list| lengths.extend([list.len()]));
            for mut length in lengths {
                for index in (0..length).rev() {
                    let deleted = self.attempt(|choices| {
                        lower(choices, &size, 1)?;
                        visit_lists(choices, &mut |list| drop((list.len() == length).then(|| list.remove(index))));
                        Some(())
                    })?;
                    length -= usize::from(deleted);
                }
            }
        }
        Ok(())
    }

    /// Sets a whole list, row or item to zeros in one run.
    fn clear_groups(&mut self) -> Result<(), T::Stop> {
        for path in paths(&self.best.choices, |choice| matches!(choice, Choice::Group(inner) if inner.len() > 1)) {
            self.attempt(|choices| find(choices, &path).map(|choice| *choice = Choice::Group(Vec::new())))?;
        }
        Ok(())
    }

    /// A tie, or two pieces in line, survives only if two numbers go down together.
    fn lower_pairs(&mut self) -> Result<(), T::Stop> {
        let numbers = paths(&self.best.choices, |choice| matches!(choice, Choice::Size(1..) | Choice::Value(1..)));
        for (index, a) in numbers.iter().enumerate().filter(|_| numbers.len() <= FEW) {
            for b in &numbers[..index] {
                while self.attempt(|choices| lower(choices, a, 1).and(lower(choices, b, 1)))? {}
            }
        }
        Ok(())
    }
}

fn paths(choices: &[Choice], wanted: fn(&Choice) -> bool) -> Vec<Path> {
    let mut found = Vec::new();
    for (index, choice) in choices.iter().enumerate() {
        found.extend(wanted(choice).then(|| vec![index]));
        if let Choice::Group(inner) = choice {
            found.extend(paths(inner, wanted).into_iter().map(|rest| [vec![index], rest].concat()));
        }
    }
    found
}

fn find<'a>(choices: &'a mut [Choice], path: &[usize]) -> Option<&'a mut Choice> {
    match (choices.get_mut(*path.first()?)?, &path[1..]) {
        (choice, []) => Some(choice),
        (Choice::Group(inner), rest) => find(inner, rest),
        _ => None,
    }
}

fn number<'a>(choices: &'a mut [Choice], path: &[usize]) -> Option<&'a mut u64> {
    match find(choices, path)? {
        Choice::Size(number) | Choice::Value(number) => Some(number),
        Choice::Group(_) => None,
    }
}

fn lower(choices: &mut [Choice], path: &[usize], by: u64) -> Option<()> {
    let number = number(choices, path)?;
    *number = number.checked_sub(by)?;
    Some(())
}

/// Lists and their items alternate: a group here is a list, the groups in it are items, and so on down.
fn visit_lists(choices: &mut [Choice], visit: &mut dyn FnMut(&mut Vec<Choice>)) {
    for choice in choices {
        let Choice::Group(list) = choice else { continue };
        visit(list);
        for item in list {
            if let Choice::Group(inside) = item {
                visit_lists(inside, visit);
            }
        }
    }
}
