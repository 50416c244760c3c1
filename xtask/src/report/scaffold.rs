//! What has become of an import.

use super::{note, say};
use crate::scaffold::Stored;

pub fn settings(stored: &Stored) {
    for setting in &stored.settings {
        say(format_args!("  set {setting}"));
    }
    warnings(stored);
}

pub fn warnings(stored: &Stored) {
    for warning in &stored.warnings {
        note(format_args!("warning: {warning}"));
    }
}
