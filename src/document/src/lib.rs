//! PDFs and workbooks as HTML, so that they read like pages. Nothing here does I/O.

mod html;
mod kind;
mod pdf;
mod workbook;

pub use kind::{Kind, kind_of, media_type_of};
pub use pdf::{Pdf, html_of_pdf};
pub use workbook::{Sheet, html_of_sheets, sheets};
