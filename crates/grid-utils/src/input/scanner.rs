use std::fmt::Display;
use std::io::Read;

use super::decoder::Decoder;
use super::{InputError, Place, digits};

/// The longest token, and the longest run of whitespace, in bytes. Past it, a wrong file is refused at once.
pub const MAX_RUN: usize = 1 << 20;

/// Reads all of `text` with `parse`, and refuses anything left over.
///
/// ```
/// let error = grid_utils::read_str("\n 12", |input| input.int("the size", 1..=9)).unwrap_err();
/// assert_eq!(error.to_string(), "line 2, column 2: expected the size (an integer from 1 to 9), found `12`");
/// ```
pub fn read_str<T>(text: &str, parse: impl FnOnce(&mut Scanner) -> Result<T, InputError>) -> Result<T, InputError> {
    let mut input = Scanner::new(text.as_bytes());
    let value = parse(&mut input)?;
    input.finish()?;
    Ok(value)
}

/// A streaming reader whose every read has a type, a name and a range.
///
/// It takes UTF-8, or UTF-16 with a byte-order mark, with any line endings and any spacing. Its memory does not
/// grow with the input, and it reads no further than it must, so input typed at a terminal needs no Ctrl-D.
///
/// A read's name goes into its error message. Any `Display` will do, and `format_args!("queen {i}")` costs
/// nothing until there is an error.
pub struct Scanner<'a> {
    decoder: Decoder<'a>,
    text: Vec<u8>,
    /// The next byte of `text`. Between reads it is a separator, unless `text` is used up.
    at: usize,
    /// Quick reads do not count lines and columns. That is done up to this byte, which is at `counted_place`.
    counted: usize,
    counted_place: Place,
    /// Where the last read began: at this byte if it is past `counted`, and otherwise at `last_place`.
    pub(super) last_quick: usize,
    last_place: Place,
    /// The last token read the careful way. It is empty at the end of the input.
    pub(super) token: String,
    line_ends: Option<Vec<Place>>,
    marks_lines: bool,
}

impl<'a> Scanner<'a> {
    /// A scanner over `source`, which needs no buffer of its own.
    pub fn new(source: impl Read + 'a) -> Self {
        let (decoder, start) = (Decoder::new(Box::new(source)), Place { line: 1, column: 1 });
        let (text, token) = (Vec::new(), String::new());
        Self {
            decoder,
            text,
            at: 0,
            counted: 0,
            counted_place: start,
            last_quick: 0,
            last_place: start,
            token,
            line_ends: None,
            marks_lines: false,
        }
    }

    /// An error that points at the last read, for a rule that no range can express.
    pub fn refuse(&self, reason: impl Display) -> InputError {
        InputError::Refused(self.last_read(), reason.to_string())
    }

    /// Refuses anything but whitespace that is left.
    pub fn finish(&mut self) -> Result<(), InputError> {
        let end = &"the end of the input";
        self.read_token(end)?;
        if self.token.is_empty() { Ok(()) } else { Err(self.unexpected(end)) }
    }

    /// Notes that the statement ends a line here. Reads ignore it: it is for `cargo xtask validate`.
    ///
    /// The reads of whole grids note their own rows.
    pub fn end_line(&mut self) {
        self.marks_lines = true;
        self.end_row();
    }

    /// Runs `parse`, and returns the place just past the last token of each line that it noted.
    ///
    /// That is `None` for a parser that never calls [`end_line`](Self::end_line), and so states no layout.
    pub fn line_ends<T>(
        &mut self,
        parse: impl FnOnce(&mut Self) -> Result<T, InputError>,
    ) -> Result<Option<Vec<Place>>, InputError> {
        self.line_ends = Some(Vec::new());
        parse(self)?;
        Ok(self.line_ends.take().filter(|_| self.marks_lines))
    }

    pub(super) fn end_row(&mut self) {
        if let Some(mut ends) = self.line_ends.take() {
            ends.push(self.catch_up());
            self.line_ends = Some(ends);
        }
    }

    pub(super) fn last_read(&self) -> Place {
        match self.text.get(self.counted..self.last_quick) {
            Some(uncounted @ [_, ..]) => self.counted_place.after(uncounted),
            _ => self.last_place,
        }
    }

    /// Makes errors point at `place`, and returns the place of the next byte.
    pub(super) fn point_at(&mut self, place: Place) -> Place {
        self.counted_place = self.counted_place.after(&self.text[self.counted..self.at]);
        (self.counted, self.last_quick, self.last_place) = (self.at, 0, place);
        self.counted_place
    }

    fn catch_up(&mut self) -> Place {
        self.point_at(self.last_read())
    }

    /// Reads an integer if it is plainly written, one separator ahead, and `accept` takes it. If not, reads nothing.
    #[inline(always)]
    pub(super) fn quick_integer<T>(&mut self, accept: impl FnOnce(i128) -> Option<T>) -> Option<T> {
        let start = self.at + 1;
        let (value, len) = digits::integer(self.text.get(start..)?.first_chunk()?)?;
        let value = accept(value)?;
        (self.last_quick, self.at) = (start, start + len);
        Some(value)
    }

    /// Reads the next token into `self.token`.
    pub(super) fn read_token(&mut self, wanted: &dyn Display) -> Result<(), InputError> {
        self.read_run(true, wanted)?;
        if self.at < self.text.len() { self.read_run(false, wanted) } else { Ok(()) }
    }

    /// Skips a run of whitespace, or collects a run of anything else.
    fn read_run(&mut self, blank: bool, wanted: &dyn Display) -> Result<(), InputError> {
        self.last_place = self.point_at(self.last_place);
        self.token.clear();
        let mut total = 0;
        loop {
            let rest = &self.text[self.at..];
            let len = rest.iter().take_while(|byte| matches!(byte, b' ' | b'\n') == blank).count();
            if !blank {
                self.token += &String::from_utf8_lossy(&rest[..len]);
            }
            self.at += len;
            total += len;
            if total > MAX_RUN {
                let run = if blank { "whitespace" } else { "a token" };
                return Err(self.refuse(format_args!("expected {wanted}, found {run} of over {MAX_RUN} bytes")));
            }
            if len < rest.len() {
                return Ok(());
            }
            self.catch_up();
            (self.at, self.counted) = (0, 0);
            self.decoder.refill(&mut self.text).map_err(InputError::Unreadable)?;
            if self.text.is_empty() {
                return Ok(());
            }
        }
    }

    /// An error that shows `self.token`, cropped and with its control characters escaped.
    pub(super) fn unexpected(&self, wanted: &dyn Display) -> InputError {
        let start: String = self.token.chars().take(40).collect();
        let more = if start == self.token { "" } else { "..." };
        let found = match start.as_str() {
            "" => "the end of the input".to_owned(),
            _ if start.contains(['\0', '\u{fffd}']) => "bytes that are not text (save the file as UTF-8)".to_owned(),
            _ => format!("`{}{more}`", start.escape_debug()),
        };
        self.refuse(format_args!("expected {wanted}, found {found}"))
    }
}
