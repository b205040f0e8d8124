use super::*;

fn read(text: &str) -> std::result::Result<String, String> {
    let records = parse(text, None).and_then(|rows| Records::under_header(rows, None));
    records.map(|records| records.json_lines().collect::<Vec<_>>().join("\n")).map_err(|error| format!("{error:?}"))
}

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    let clean = r#"{"Name":"Reed, Ann","Price":"1,50","Note":""}
{"Name":"Bo","Price":"2","Note":"a \"b\"\nc"}"#;
    let table =
        |separator: &str| "Name¦Price¦Note\n\"Reed, Ann\"¦\"1,50\"¦\nBo¦2¦\"a \"\"b\"\"\nc\"\n".replace('¦', separator);
    for text in [
        table(","),
        table("\t"),
        table("|"),
        table(";").replace("\"1,50\"", "1,50").replace("\"Reed, Ann\"", "Reed, Ann"),
        format!("\u{feff}{}", table(";").replace('\n', "\r\n")),
        table(",").replace('\n', "\r").trim_end().to_owned(),
        format!("sep=;\n{}", table(";")),
        format!("Orders\n\n{}\n,,\n", table(",")),
        format!("Orders,,\nPrinted:,2026-01-05,\n,,\n{}", table(",")),
        format!("```csv\n{}```", table(",")),
        format!("Orders, March\n\n{}", table(",")),
        table(",").replace("Name,Price", " Name , Price").replace("Bo,2", "Bo ,  2"),
        table(",").replace("Note\n", "Note,,\n").replace("\",\n", "\"\n"),
        table(",").replace("Name", ",Name").replace("\"Reed", ",\"Reed").replace("Bo,", ",Bo,"),
    ] {
        assert_eq!(read(&text).as_deref(), Ok(clean), "{text}");
    }
}

#[test]
fn every_column_gets_a_name_of_its_own() {
    assert_eq!(read(",a,a\n1,2,3").unwrap(), r#"{"col1":"1","a":"2","a_3":"3"}"#);
    assert_eq!(read("Who,,Sums\na,b,c\nx,y,1").unwrap(), r#"{"a":"x","b":"y","c":"1"}"#);
    assert_eq!(read(",a\n1,2").unwrap(), r#"{"col1":"1","a":"2"}"#);
    assert_eq!(read("Mail\na;b\nc\nd").unwrap().lines().next(), Some(r#"{"Mail":"a;b"}"#));
    assert_eq!((read(""), read("a,b\n")), (Ok(String::new()), Ok(String::new())));
}

#[test]
fn what_guards_a_value_in_a_spreadsheet_is_no_part_of_it() {
    assert_eq!(read("a,b,c\n'+44 20,=\"007\",'tis").unwrap(), r#"{"a":"+44 20","b":"007","c":"'tis"}"#);
}

#[test]
fn a_doubtful_file_is_refused_with_its_line() {
    for (text, cause) in [
        ("a,b\n1,2\n\n3,\"4\n5,6\n", "line 4: a quote"),
        ("a,b\n1,2\n1,2\nReed, Ann,3\n", "line 4 has 3 values"),
        ("a,b,\n1,2,3\n4,5,6\n", "--header"),
        ("Name\nReed, Ann\n", "--header"),
        ("Name\nAnn\nBo\nReed, Ann\nCy\n", "line 4 has 2 values"),
        ("a,b,,\nw,x,y,z\nw,x,y,z\n", "--header"),
    ] {
        assert!(read(text).is_err_and(|error| error.contains(cause)), "{text}: {:?}", read(text));
    }
}
