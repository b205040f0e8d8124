use domshell_document::*;
fn main() {
    for p in std::env::args().skip(1) {
        let b = std::fs::read(&p).unwrap();
        let t = std::time::Instant::now();
        let r = if p.ends_with("json") {
            html_of_pdf(&serde_json::from_slice(&b).unwrap())
        } else {
            eprintln!("{:?}", kind_of(&b));
            sheets(&b).map(|s| html_of_sheets(&s))
        };
        eprintln!("{p} {:?}", t.elapsed());
        let mut h = r.unwrap_or_else(|e| e);
        for t in ["<p>", "<h", "<tr>", "<section", "<table"] {
            h = h.replace(t, &format!("\n{t}"));
        }
        println!("{}", h.replace("</td><td>", " ¦ "));
    }
}
