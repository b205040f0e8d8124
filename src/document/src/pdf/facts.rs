//! What `extension/offscreen/pdf-worker.js` finds in a PDF. Places are in points, from a page's top left corner.

use serde::Deserialize;

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Pdf {
    pub(super) obstacle: Option<Obstacle>,
    pub(super) title: String,
    /// Whether whole pages may be missing.
    pub(super) is_damaged: bool,
    pub(super) pages: Vec<Page>,
    pub(super) bookmarks: Vec<Bookmark>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Obstacle {
    Locked,
    Damaged,
    TooManyPages { count: usize, limit: usize },
    TooMuchText,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Page {
    /// In the order in which they are drawn.
    pub runs: Vec<Run>,
    pub links: Vec<Link>,
    pub fields: Vec<Field>,
    /// Known only of a page with little or no text.
    pub has_pictures: bool,
    pub is_damaged: bool,
}

/// Letters in one font with no wide gap. It comes as an array, as there are so many.
#[derive(Debug, Deserialize)]
pub struct Run {
    pub text: String,
    /// Where its baseline starts.
    pub x: f32,
    pub y: f32,
    pub length: f32,
    pub size: f32,
    /// Quarter turns clockwise, so 1 for vertical writing. 4 is any other slant.
    pub turn: u8,
    pub bold: u8,
}

/// The value in a form's field, or words that were typed onto the page.
#[derive(Debug, Deserialize)]
pub struct Field {
    pub text: String,
    pub area: Area,
}

#[derive(Debug, Deserialize)]
pub struct Link {
    pub area: Area,
    pub address: Option<String>,
    pub page: Option<usize>,
    /// The text under it, if pdf.js could tell.
    #[serde(default)]
    pub words: String,
}

#[derive(Debug, Deserialize)]
pub struct Bookmark {
    pub title: String,
    pub level: usize,
    pub page: usize,
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Area {
    pub left: f32,
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
}

/// Where a point lies once the page is turned so that text with this turn is level.
pub fn levelled(x: f32, y: f32, turn: u8) -> (f32, f32) {
    match turn {
        1 => (y, -x),
        2 => (-x, -y),
        3 => (-y, x),
        _ => (x, y),
    }
}

impl Area {
    pub fn levelled(self, turn: u8) -> Self {
        let ((x1, y1), (x2, y2)) = (levelled(self.left, self.top, turn), levelled(self.right, self.bottom, turn));
        Self { left: x1.min(x2), top: y1.min(y2), right: x1.max(x2), bottom: y1.max(y2) }
    }
}
