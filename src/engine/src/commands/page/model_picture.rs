//! Pictures for a model: small enough for a reply, large enough to read, and with their place on the page.

use domshell_browser::{Area, Drawing, ImageFormat, TOP_FRAME};
use domshell_probe::PixelRatio;
use domshell_session::reach::TabToPicture;

use crate::commands::prelude::*;

const MAX_SIDE: f64 = 2000.0;
/// Of base64 in one reply, which leaves room for its text within 1 MB.
const REPLY_BYTES: usize = 900_000;
/// A larger PNG is a photograph, and leaves too little for further pictures.
const PNG_BYTES: usize = 300_000;
const JPEG_QUALITIES: [u8; 3] = [80, 55, 30];
/// Each costs a model some thousands of tokens.
const MAX_PARTS: usize = 3;
/// Text that is shrunk further cannot be read.
const MIN_SCALE: f64 = 0.5;
const MIN_PART_HEIGHT: f64 = 200.0;

/// Shows `area`, or else the viewport, at one point for each CSS pixel where that fits. Gives the lines to go with it.
pub async fn show(cx: &Context<'_>, tab: &TabToPicture, area: Option<Area>) -> Result<Vec<String>> {
    let ((view, _), ratio) = (tab.areas().await?, tab.probe(TOP_FRAME, &PixelRatio).await.unwrap_or(1.0));
    let whole = area.map_or(view, |area| Area { height: area.height.max(1.0), ..area });
    let longest = if area.is_some() { whole.width } else { whole.width.max(whole.height) };
    let scale = (MAX_SIDE / longest).clamp(MIN_SCALE, 1.0);
    let (side, bottom) = ((MAX_SIDE / scale).floor(), whole.y + whole.height);
    let mut part = Area { width: whole.width.min(side), height: whole.height.min(side), ..whole };
    let mut lines = Vec::new();
    while part.height >= 1.0 && lines.len() < MAX_PARTS {
        if show_part(cx, tab, part, scale / ratio).await? {
            let Area { x, y, width, height } = if area.is_some() { part } else { Area { x: 0.0, y: 0.0, ..part } };
            let (frame, step) = (if area.is_some() { "page" } else { "window" }, (100.0 / scale).round() / 100.0);
            let place = format!("x {x:.0} to {:.0} and y {y:.0} to {:.0}", x + width, y + height);
            lines.push(format!(
                "Picture {} shows the {frame} at {place}; 1 of its pixels is {step} px there",
                lines.len() + 1
            ));
            part.y += part.height;
            part.height = part.height.min(bottom - part.y);
        } else if lines.is_empty() && part.height > MIN_PART_HEIGHT {
            part.height = (part.height / 2.0).floor();
        } else {
            break;
        }
    }
    if lines.is_empty() {
        fail!("this reply holds as many pictures as it can; take this one in another call");
    }
    let below = (bottom - part.y >= 1.0).then(|| format!("y {:.0} to {bottom:.0}", part.y));
    let beside =
        (part.width < whole.width).then(|| format!("x {:.0} to {:.0}", whole.x + part.width, whole.x + whole.width));
    let left_out = below.into_iter().chain(beside).collect::<Vec<_>>().join(" and ");
    if !left_out.is_empty() {
        lines.push(format!(
            "Left out: {left_out}; `scroll` there and take another, name an element, or save it to a file"
        ));
    } else if area.is_none() && scale == 1.0 {
        // Its points are those of `mouse`, as anybody would assume.
        lines.clear();
    }
    Ok(lines)
}

/// False if it does not fit into the reply.
async fn show_part(cx: &Context<'_>, tab: &TabToPicture, part: Area, scale: f64) -> Result<bool> {
    let room = REPLY_BYTES.saturating_sub(cx.call.pictured.get());
    let png = (ImageFormat::Png, None, "image/png", room.min(PNG_BYTES));
    let jpegs = JPEG_QUALITIES.map(|quality| (ImageFormat::Jpeg, Some(quality), "image/jpeg", room));
    for (format, quality, mime, limit) in std::iter::once(png).chain(jpegs) {
        let picture = tab.picture(Drawing { format, quality, scale }, Some(part)).await?;
        if picture.len() <= limit {
            cx.call.show_image(mime, picture);
            return Ok(true);
        }
    }
    Ok(false)
}
