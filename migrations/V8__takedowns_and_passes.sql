-- A watched package, or one in a gate's tree, that its registry has taken down.
create table takedown (
    name   text primary key,
    reason text not null
);
create trigger changed after insert or delete on takedown for each row execute function announce_change();

-- That a server's subscribers have heard of one, and about which release.
create table takedown_notice (
    server  text not null,
    name    text not null,
    version text not null,
    primary key (server, name)
);

-- How far an unfinished pass over the MCP registry has come.
alter table source add pass text;
