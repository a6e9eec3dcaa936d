//! Reads a Higher Lower deck from the table under a step.

use rulebook::higher_lower::Account;

use super::prelude::*;

/// The accounts in a table with the columns of a deck file.
pub fn accounts(step: &Step) -> Vec<Account> {
    let (header, rows) = table(step).split_first().expect("a table has a row");
    assert!(header.contains(&"name".into()) && header.contains(&"followers".into()), "name and followers are needed");
    let account = |row: &Vec<String>| {
        let mut account = Account::new("", 0);
        for (column, cell) in header.iter().zip(row) {
            match column.as_str() {
                "name" => account.profile.name.clone_from(cell),
                "followers" => account.followers = parse(cell),
                "description" => account.profile.description.clone_from(cell),
                "country" => account.profile.country.clone_from(cell),
                other => panic!("a deck has no column {other:?}"),
            }
        }
        account
    };
    rows.iter().map(account).collect()
}
