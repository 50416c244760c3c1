use std::io::{self, ErrorKind, Read};
use std::str;

const CHUNK: usize = 16 * 1024;

/// Whether `c` is one of the spaces without width that come along with text copied from a web page.
pub fn is_zero_width(c: char) -> bool {
    matches!(c, '\u{200b}' | '\u{2060}' | '\u{feff}')
}

/// All of `source` as a [`Scanner`](crate::Scanner) sees it: its only whitespace is `' '` and `'\n'`.
///
/// ```
/// assert_eq!(grid_utils::plain_text("\u{feff}1\t2\r\n".as_bytes()).unwrap(), "1 2\n");
/// ```
pub fn plain_text(source: impl Read) -> io::Result<String> {
    let (mut decoder, mut piece, mut text) = (Decoder::new(Box::new(source)), Vec::new(), String::new());
    while decoder.refill(&mut piece).map(|()| !piece.is_empty())? {
        text += &String::from_utf8_lossy(&piece);
    }
    Ok(text)
}

/// Turns bytes as people save them into UTF-8 whose only whitespace is `' '` and `'\n'`.
///
/// One character stays one character, so columns are an editor's. What is not text becomes U+FFFD.
pub(super) struct Decoder<'a> {
    source: Box<dyn Read + 'a>,
    /// How to read a code unit, once a UTF-16 byte-order mark was seen.
    utf16: Option<fn([u8; 2]) -> u16>,
    /// The start of a character that the last read cut short.
    pending: Vec<u8>,
    previous: Option<char>,
}

impl<'a> Decoder<'a> {
    pub(super) fn new(source: Box<dyn Read + 'a>) -> Self {
        Self { source, utf16: None, pending: Vec::new(), previous: None }
    }

    /// Replaces `text` with the next piece, which is empty at the end. It never waits for more than it needs.
    pub(super) fn refill(&mut self, text: &mut Vec<u8>) -> io::Result<()> {
        loop {
            text.resize(CHUNK, 0);
            let len = match self.source.read(text) {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                read => read.inspect_err(|_| text.clear())?,
            };
            text.truncate(len);
            if len == 0 && !self.pending.is_empty() {
                self.pending.clear();
                text.extend("\u{fffd}".bytes());
            } else if self.is_plain(text) {
                self.previous = Some(' ');
            } else {
                self.pending.append(text);
                self.decode(text);
            }
            if len == 0 || !text.is_empty() {
                return Ok(());
            }
        }
    }

    fn is_plain(&self, bytes: &[u8]) -> bool {
        // A fold has no early exit, so it is vectorised.
        let ascii = bytes.iter().fold(true, |plain, &byte| plain & (matches!(byte, b' '..=b'~') | (byte == b'\n')));
        ascii && self.utf16.is_none() && self.pending.is_empty() && self.previous != Some('\r')
    }

    fn decode(&mut self, text: &mut Vec<u8>) {
        match (self.previous, &self.pending[..]) {
            (None, [_]) if self.pending[0] >= 0xfe => return,
            (None, [0xff, 0xfe, ..]) => self.utf16 = Some(u16::from_le_bytes),
            (None, [0xfe, 0xff, ..]) => self.utf16 = Some(u16::from_be_bytes),
            _ => {}
        }
        let mut used = 0;
        while let Some((c, len)) = self.first_char(&self.pending[used..]) {
            used += len;
            match (self.previous.replace(c), c) {
                (None, '\u{feff}') | (Some('\r'), '\n') => {}
                (_, '\r' | '\n') => text.push(b'\n'),
                _ if c.is_whitespace() || is_zero_width(c) => text.push(b' '),
                _ => text.extend(c.encode_utf8(&mut [0; 4]).bytes()),
            }
        }
        self.pending.drain(..used);
    }

    /// The first character and its length in bytes, or `None` if it is not all there yet.
    fn first_char(&self, bytes: &[u8]) -> Option<(char, usize)> {
        let bytes = &bytes[..bytes.len().min(4)];
        if let Some(unit) = self.utf16 {
            let units = bytes.chunks_exact(2).map(|pair| unit([pair[0], pair[1]]));
            return match char::decode_utf16(units).next()? {
                Ok(c) => Some((c, 2 * c.len_utf16())),
                Err(_) => (bytes.len() == 4).then_some(('\u{fffd}', 2)),
            };
        }
        match bytes.utf8_chunks().next()?.valid().chars().next() {
            Some(c) => Some((c, c.len_utf8())),
            None => Some(('\u{fffd}', str::from_utf8(bytes).err()?.error_len()?)),
        }
    }
}
