//! A syntax tree in one vector, without its comments. The edits ask for a node's parent very often, and tree-sitter's own
//! nodes search for it from the root.

use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::{iter, ptr};

use tree_sitter::TreeCursor;

/// A node comes before all that is below it.
pub struct Tree(Vec<Entry>);

struct Entry {
    kind: &'static str,
    is_named: bool,
    has_error: bool,
    /// What it is to its parent, such as "condition".
    role: Option<&'static str>,
    bytes: Range<usize>,
    lines: [usize; 2],
    /// Of a comment that follows it on its last line, or else its own.
    end_with_comment: usize,
    parent: Option<usize>,
    children: Vec<usize>,
    /// The index after all that is below it.
    end: usize,
}

#[derive(Clone, Copy)]
pub struct Node<'t> {
    tree: &'t Tree,
    index: usize,
}

impl Tree {
    pub fn of(parsed: &tree_sitter::Tree) -> Self {
        let mut tree = Self(Vec::new());
        tree.add(&mut parsed.walk(), None);
        tree
    }

    pub fn root(&self) -> Node<'_> {
        Node { tree: self, index: 0 }
    }

    fn add(&mut self, cursor: &mut TreeCursor, parent: Option<usize>) -> usize {
        let (node, index) = (cursor.node(), self.0.len());
        self.0.push(Entry {
            kind: node.kind(),
            is_named: node.is_named(),
            has_error: node.has_error(),
            role: cursor.field_name(),
            bytes: node.byte_range(),
            lines: [node.start_position().row + 1, node.end_position().row + 1],
            end_with_comment: node.end_byte(),
            parent,
            children: Vec::new(),
            end: 0,
        });
        let mut children = Vec::new();
        if cursor.goto_first_child() {
            loop {
                let child = cursor.node();
                if !child.is_extra() || child.is_error() {
                    children.push(self.add(cursor, Some(index)));
                } else if let Some(&last) = children.last()
                    && self.0[last].lines[1] == child.start_position().row + 1
                {
                    self.0[last].end_with_comment = child.end_byte();
                }
                if !cursor.goto_next_sibling() {
                    break;
                }
            }
            cursor.goto_parent();
        }
        (self.0[index].children, self.0[index].end) = (children, self.0.len());
        index
    }
}

impl<'t> Node<'t> {
    /// They rise in the order of the text.
    pub fn id(&self) -> usize {
        self.index
    }

    /// The grammar's name for it, or its text if it is an operator, a bracket or a keyword.
    pub fn kind(&self) -> &'static str {
        self.entry().kind
    }

    pub fn is(&self, kinds: &[&str]) -> bool {
        self.is_named() && kinds.contains(&self.kind())
    }

    pub fn is_named(&self) -> bool {
        self.entry().is_named
    }

    pub fn has_error(&self) -> bool {
        self.entry().has_error
    }

    /// Whether it is its parent's field of one of these names.
    pub fn plays(&self, fields: &[&str]) -> bool {
        self.entry().role.is_some_and(|role| fields.contains(&role))
    }

    pub fn byte_range(&self) -> Range<usize> {
        self.entry().bytes.clone()
    }

    pub fn start_byte(&self) -> usize {
        self.entry().bytes.start
    }

    pub fn end_byte(&self) -> usize {
        self.entry().bytes.end
    }

    pub fn end_with_comment(&self) -> usize {
        self.entry().end_with_comment
    }

    pub fn line(&self) -> usize {
        self.entry().lines[0]
    }

    pub fn last_line(&self) -> usize {
        self.entry().lines[1]
    }

    pub fn parent(&self) -> Option<Self> {
        self.entry().parent.map(|index| self.at(index))
    }

    /// From its parent outwards.
    pub fn ancestors(&self) -> impl Iterator<Item = Self> + use<'t> {
        iter::successors(self.parent(), Self::parent)
    }

    pub fn field(&self, name: &str) -> Option<Self> {
        self.children().find(|child| child.plays(&[name]))
    }

    /// Its children, operators and brackets among them.
    pub fn tokens(&self) -> Vec<Self> {
        self.children().collect()
    }

    /// Its children that are no operators or brackets.
    pub fn parts(&self) -> Vec<Self> {
        self.children().filter(Self::is_named).collect()
    }

    /// Itself and all below it, in the order of the text.
    pub fn descendants(&self) -> Vec<Self> {
        (self.index..self.entry().end).map(|index| self.at(index)).collect()
    }

    pub fn prev_sibling(&self) -> Option<Self> {
        self.parent()?.children().take_while(|child| child != self).last()
    }

    pub fn next_sibling(&self) -> Option<Self> {
        self.parent()?.children().find(|child| child.index > self.index)
    }

    pub fn next_named_sibling(&self) -> Option<Self> {
        iter::successors(self.next_sibling(), Self::next_sibling).find(Self::is_named)
    }

    fn children(&self) -> impl Iterator<Item = Self> + use<'t> {
        let node = *self;
        self.entry().children.iter().map(move |&index| node.at(index))
    }

    fn at(&self, index: usize) -> Self {
        Self { index, ..*self }
    }

    fn entry(&self) -> &'t Entry {
        &self.tree.0[self.index]
    }
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index && ptr::eq(self.tree, other.tree)
    }
}

impl Eq for Node<'_> {}

impl Hash for Node<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.index.hash(state);
    }
}
