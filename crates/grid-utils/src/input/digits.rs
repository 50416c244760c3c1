//! The fast way to read an integer: eight digits at a time, with no branch on each digit.

/// Room for a separator, a sign, three groups of eight bytes and the byte after them.
pub(super) const WINDOW: usize = 27;

const POWERS_OF_TEN: [u64; 9] = [1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000];

/// The integer that follows the first byte of `window`, and the index of the space or line break that ends it.
///
/// Anything unusual is `None`, and is left to the careful way of reading.
#[inline(always)]
pub(super) fn integer_after_separator(window: &[u8; WINDOW]) -> Option<(i128, usize)> {
    let negative = window[1] == b'-';
    let start = 1 + usize::from(negative);
    let (mut value, mut len) = leading_digits(*window[start..].first_chunk()?);
    for group in [8, 16] {
        if len == group {
            let (low, more) = leading_digits(*window[start + group..].first_chunk()?);
            value = value.checked_mul(POWERS_OF_TEN[more])?.checked_add(low)?;
            len += more;
        }
    }
    let value = if negative { -i128::from(value) } else { i128::from(value) };
    (len > 0 && matches!(window[start + len], b' ' | b'\n')).then_some((value, start + len))
}

/// The value and the number of the digits that `bytes` starts with.
#[inline(always)]
fn leading_digits(bytes: [u8; 8]) -> (u64, usize) {
    // Digits become 0 to 9, the only bytes whose high half is zero both before and after adding 6.
    let word = u64::from_le_bytes(bytes) ^ 0x3030_3030_3030_3030;
    let others = (word | word.wrapping_add(0x0606_0606_0606_0606)) & 0xf0f0_f0f0_f0f0_f0f0;
    let len = others.trailing_zeros() / 8;
    // Shifting the rest out leaves leading zeros. Neighbours then merge into pairs, fours and the whole.
    let ones = word.checked_shl(64 - 8 * len).unwrap_or(0);
    let pairs = (ones * 10 + (ones >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_ffff_0000_ffff;
    (fours.wrapping_mul(10_000).wrapping_add(fours >> 32) & 0xffff_ffff, len as usize)
}
