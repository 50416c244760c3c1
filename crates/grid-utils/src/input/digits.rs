//! The fast way to read an integer: eight digits at a time while there are eight, and then one by one.
//!
//! Finding a short number's length without branches was measured and is slower: each read then waits for the
//! last one, where a predicted branch lets the processor run ahead.

/// More digits might not fit in a `u64`.
const MOST_DIGITS: usize = 19;
/// Up to here, it is quicker not to ask whether there are eight.
const FEW_DIGITS: usize = 5;

/// Room for a sign, the digits and the byte after them.
pub(super) type Window = [u8; MOST_DIGITS + 2];

/// The integer that `window` starts with, and the index of the space or line break that ends it.
///
/// Anything unusual is `None`, and is left to the careful way of reading.
#[inline(always)]
pub(super) fn integer(window: &Window) -> Option<(i128, usize)> {
    let (value, len) = match one_by_one(&window[..FEW_DIGITS], (0, 0)) {
        (_, 0) if window[0] == b'-' => any_digits(&window[1..], (0, 0)).map(|(value, len)| (-value, len + 1))?,
        (_, 0) => return None,
        few @ (_, FEW_DIGITS) => any_digits(window, few)?,
        (value, len) => (value.into(), len),
    };
    matches!(window[len], b' ' | b'\n').then_some((value, len))
}

#[inline(always)]
fn any_digits(bytes: &[u8], (mut value, mut len): (u64, usize)) -> Option<(i128, usize)> {
    let bytes = &bytes[..MOST_DIGITS];
    while let Some(eight) = bytes[len..].first_chunk().and_then(eight_digits) {
        (value, len) = (value * 100_000_000 + eight, len + 8);
    }
    let (value, len) = one_by_one(bytes, (value, len));
    (len > 0).then_some((value.into(), len))
}

/// Carries on from a value and the number of its digits.
#[inline(always)]
fn one_by_one(bytes: &[u8], (mut value, mut len): (u64, usize)) -> (u64, usize) {
    while let Some(digit @ b'0'..=b'9') = bytes.get(len) {
        (value, len) = (value * 10 + u64::from(digit - b'0'), len + 1);
    }
    (value, len)
}

#[inline(always)]
fn eight_digits(bytes: &[u8; 8]) -> Option<u64> {
    // Digits become 0 to 9, the only bytes whose high half is zero both before and after adding 6.
    let ones = u64::from_le_bytes(*bytes) ^ 0x3030_3030_3030_3030;
    if (ones | ones.wrapping_add(0x0606_0606_0606_0606)) & 0xf0f0_f0f0_f0f0_f0f0 != 0 {
        return None;
    }
    // Neighbours merge into pairs, then fours, then the whole.
    let pairs = (ones * 10 + (ones >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_ffff_0000_ffff;
    Some((fours & 0xffff) * 10_000 + (fours >> 32))
}
