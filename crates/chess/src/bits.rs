//! A row of bits, lowest first, handled 64 at a time.

use itertools::izip;

pub struct Bits(Vec<u64>);

impl Bits {
    pub fn zeros(len: usize) -> Self {
        Self(vec![0; len / 64 + 1])
    }

    /// Takes the first bits of `other`, which may be longer.
    pub fn copy_from(&mut self, other: &Self) {
        let len = self.0.len();
        self.0.copy_from_slice(&other.0[..len]);
    }

    pub fn set(&mut self, bit: u32, value: bool) {
        let word = &mut self.0[bit as usize / 64];
        *word = (*word & !(1 << (bit % 64))) | (u64::from(value) << (bit % 64));
    }

    /// Sets the bits from `first` to `last`.
    pub fn fill(&mut self, first: u32, last: u32) {
        for index in first / 64..last / 64 + 1 {
            let (low, high) = (first.saturating_sub(index * 64), (last - index * 64).min(63));
            self.0[index as usize] |= (u64::MAX << low) & (u64::MAX >> (63 - high));
        }
    }

    /// Also sets the bits that `other` has from `start` on. `other` needs a word to spare past the last of them.
    pub fn add_window(&mut self, other: &Self, start: usize) {
        let (words, shift) = (&other.0[start / 64..], start % 64);
        for (word, low, high) in izip!(&mut self.0, words, &words[1..]) {
            // Shifting in two steps lets the total be 64.
            *word |= (low >> shift) | (high << 1 << (63 - shift));
        }
    }

    /// The number of zeros among the first `len` bits.
    pub fn count_zeros(&self, len: usize) -> u64 {
        let whole: u64 = self.0[..len / 64].iter().map(|word| u64::from(word.count_zeros())).sum();
        whole + u64::from((self.0[len / 64] | (u64::MAX << (len % 64))).count_zeros())
    }
}
