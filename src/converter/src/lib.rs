//! The methods of `domshell_browser::platform::Converter`, in a wasm module that loads on first use.

use domshell_document as document;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
}

#[wasm_bindgen(js_name = captureOfHtml)]
pub fn capture_of_html(html: &str, url: &str, with_noscript: bool) -> Result<String, String> {
    domshell_tree::view::capture_of_html(html, url, with_noscript)
}

#[wasm_bindgen(js_name = htmlOfPdf)]
pub fn html_of_pdf(facts_json: &str) -> Result<String, String> {
    document::html_of_pdf(&serde_json::from_str(facts_json).map_err(|error| error.to_string())?)
}

#[wasm_bindgen(js_name = htmlOfWorkbook)]
pub fn html_of_workbook(bytes: &[u8]) -> Result<String, String> {
    document::html_of_sheets(&document::sheets(bytes)?)
}

/// As JSON.
#[wasm_bindgen]
pub fn sheets(bytes: &[u8]) -> Result<String, String> {
    serde_json::to_string(&document::sheets(bytes)?).map_err(|error| error.to_string())
}

#[wasm_bindgen(js_name = mediaType)]
pub fn media_type(file_name: &str) -> String {
    document::media_type_of(file_name).into()
}
