-- When a job was last given back or up, from which its next try is timed.
alter table scan_job add failed_at timestamptz not null default now();

create function note_failure() returns trigger language plpgsql as $$
begin
    new.failed_at = now();
    return new;
end $$;

create trigger failed before update of state on scan_job for each row
    when (old.state in ('running', 'submitted') and new.state in ('queued', 'failed')) execute function note_failure();
