//! Lines the parts of many records up in named columns.

mod addresses;
mod align;
mod column;
mod labels;
mod names;
mod prices;
mod series;
mod tidy;

use std::collections::HashSet;
use std::rc::Rc;

use column::Column;

use super::parts::{Part, Record};
use crate::SharedSort;
use crate::view::Table;

/// A row of names, then a row for each record. A part that a record lacks is an empty cell.
pub fn line_up(records: &[Record]) -> Table {
    let (joiner, count) = (series::Joiner::of(records), records.len());
    let mut rows: Vec<_> = records.iter().map(|record| joiner.parts(record)).collect();
    let prices = price_columns(&mut rows);
    labels::attach(&mut rows);
    let (mut texts, mut left_over) = align::align(rows);
    texts.iter_mut().for_each(|column| column.cells.shared_sort_by_key(|(row, _)| *row));
    tidy::merge_alternatives(&mut texts);
    if let Some(title) = names::title_among(&texts, count).and_then(|at| texts.get_mut(at)) {
        title.name = Some("title".to_owned());
    }
    tidy::drop_repeats(&mut texts);
    tidy::drop_echoes_of_title(&mut texts);
    tidy::drop_labels(&mut texts, count);
    left_over.splice(..0, tidy::fold_rare(&mut texts, count));

    let title = texts.iter().position(Column::is_title).map(|at| texts.remove(at));
    let title = title.or_else(|| names::title_from_pictures(records, &texts));
    let links = addresses::links(records, title.as_ref());
    let other_links = addresses::other_links(&texts, &links, count);
    let mut columns: Vec<_> = title.into_iter().chain(prices).chain(texts).collect();
    columns.push(more(left_over, &columns));
    columns.extend([links].into_iter().chain(other_links).chain([addresses::images(records)]));
    columns.retain(|column| !column.cells.is_empty());
    table(&columns, count)
}

/// Takes the prices out of the rows, unless so few have one that they are only words about money.
fn price_columns(rows: &mut [Vec<Part>]) -> [Column; 2] {
    let (mut current, mut old) = (Column::named("price", Vec::new()), Column::named("old_price", Vec::new()));
    if rows.iter().filter(|parts| prices::has_price(parts)).count() * 4 >= rows.len() {
        for (row, parts) in rows.iter_mut().enumerate() {
            let taken = prices::take(parts);
            current.cells.extend(taken.price.map(|part| (row, part)));
            old.cells.extend(taken.old.map(|part| (row, part)));
        }
    }
    [current, old]
}

/// One column for the texts that have none of their own and that their row does not show yet.
fn more(mut cells: Vec<(usize, Part)>, shown: &[Column]) -> Column {
    cells.shared_sort_by_key(|(row, _)| *row);
    let joined = |cells: &[(usize, Part)]| {
        let row = cells.first()?.0;
        let mut said: HashSet<&str> = shown.iter().filter_map(|column| column.get(row)).map(|it| &*it.text).collect();
        let texts: Vec<_> = cells.iter().map(|(_, part)| &*part.text).filter(|text| said.insert(text)).collect();
        (!texts.is_empty()).then(|| (row, Part { text: texts.join(" · ").into(), ..Part::default() }))
    };
    Column::named("more", cells.chunk_by(|one, next| one.0 == next.0).filter_map(joined).collect())
}

fn table(columns: &[Column], count: usize) -> Table {
    let empty = Rc::<str>::default();
    let names = names::names_of(columns).into_iter().map(Rc::from).collect();
    let row = |row| columns.iter().map(|it| it.get(row).map_or(&empty, |part| &part.text).clone()).collect();
    Table { rows: std::iter::once(names).chain((0..count).map(row)).collect(), header_rows: 1, ..Table::default() }
}
