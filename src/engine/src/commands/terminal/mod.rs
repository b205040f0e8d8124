//! Commands about the terminal and the connection.

crate::command::commands! { "Terminal":
    help::Help,
    clear::Clear,
    connect::Connect,
    disconnect::Disconnect,
}
