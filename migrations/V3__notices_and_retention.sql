-- Wakes workers and the publisher, and ends the reuse of recent answers. Any role may listen, so it says nothing more.
create function announce_change() returns trigger language plpgsql as $$
begin
    perform pg_notify('rugwatch', '');
    return null;
end $$;

create trigger changed after insert or update of state on scan_job for each row execute function announce_change();
create trigger changed after insert or update on assessment for each row execute function announce_change();
create trigger changed after insert or delete on acknowledgement for each row execute function announce_change();
create trigger changed after insert or delete or update of tags on watch for each row execute function announce_change();

alter table manifest add evidence_expired boolean not null default false;
create index manifest_with_evidence on manifest (scanned_at) where not evidence_expired;
create index artifact_by_age on artifact (kept_at);
