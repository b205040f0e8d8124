use super::*;
use crate::fs::Naming;

fn naming(word: &str, place: Option<&str>) -> Naming {
    Naming { word: word.into(), place: place.map(Into::into) }
}

fn sign_in() -> String {
    let steps = [
        Step::on("fill", &naming("Holder name", Some("Bo's row"))).with("Ann $1 }"),
        Step::on("fill", &naming("Password", None)).with_secret(Secret::Lasting("Password".into())),
        Step::on("fill", &naming("Code", None)).with_secret(Secret::OneTime("Code".into())),
    ];
    script_of("Sign in\nrm x", &steps)
}

#[test]
fn a_script_tells_its_description_and_parameters() {
    let header = Header::of(&sign_in());
    assert_eq!(header.description.as_deref(), Some("Sign in rm x"));
    assert_eq!(header.usage(), "PASSWORD [CODE]");
    assert!(header.parameters.iter().all(|parameter| parameter.secret));
    assert_eq!(Header::of("f() { echo $3; }\nname=$2\njs find('$1')").usage(), "$1 NAME");
}

#[test]
fn a_value_becomes_the_next_parameter() {
    let (text, name) = with_parameter(&sign_in(), 5, None).unwrap();
    assert_eq!(name, "holder_name");
    let lines: Vec<_> = text.lines().skip(4).take(2).collect();
    assert_eq!(lines, ["holder_name=${3:-'Ann $1 }'}", r#"fill 'Holder name' "$holder_name" --in 'Bo'\''s row'"#]);
    assert_eq!(Header::of(&text).parameters[2].default.as_deref(), Some("Ann $1 }"));
    let refusal = with_parameter(&sign_in(), 2, None).unwrap_err().to_string();
    assert_eq!(refusal, "line 2 has no typed value; these have: 5 (Holder name)");
}

#[test]
fn a_comment_is_not_taken_for_the_command_that_it_quotes() {
    let (text, _) = with_parameter("# fill A b\nfill A b\nfill A b", 3, None).unwrap();
    assert_eq!(text, "# fill A b\na=${1:-b}\nfill A b\nfill A \"$a\"");
}

#[test]
fn a_card_number_is_known_by_its_check_digit() {
    assert!(["4242 4242 4242 4242", "378282246310005"].into_iter().all(|text| Secret::of("Number", text).is_some()));
    assert!(
        !["4242 4242 4242 4241", "0000000000000", "555 123 4567", ""]
            .into_iter()
            .any(|text| Secret::of("Number", text).is_some())
    );
}
