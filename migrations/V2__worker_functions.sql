-- All that a worker may do. Its role has no right on any table: each function runs as its owner, and all but
-- claim_job act only for the holder of a lease, and only on that lease's package.

create schema worker;

create function worker.leased(token uuid) returns scan_job
    language sql security definer
as $$ select * from scan_job where lease = token and state = 'running' $$;

-- A package's jobs run one at a time and in order: a release that overtook a bad one would read as quiet. So a
-- package is as urgent as its most urgent job. Packages take turns within a priority, and one that has had ten
-- turns without an hour's rest goes behind the backfill, or if it was asked for, among the new releases.
create function worker.claim_job() returns table (
    id bigint, package text, version text, drift boolean, baseline text, as_released boolean, priority integer,
    integrity text, state text, attempts integer, error text, lease uuid)
    language plpgsql security definer
as $$
#variable_conflict use_column
declare
    chosen scan_job;
begin
    perform from gate where name = 'claiming' for update;
    update scan_job set state = 'failed', lease = null, error = 'its worker kept disappearing'
    where state = 'running' and not_before < now() and attempts >= 5;

    select job.* into chosen
    from (
        select distinct on (package) id, min(priority) over (partition by package) as priority
        from scan_job where state not in ('done', 'failed')
        order by package, state = 'queued', drift, id) head
    join scan_job job on job.id = head.id
    join package on package.name = job.package
    where job.state in ('queued', 'running') and job.not_before <= now()
    order by
        case when package.turns < 10 or package.served_at <= now() - interval '1 hour' then head.priority
             when head.priority = 0 then 1 else 9 end,
        package.served_at nulls first, job.id
    limit 1
    for update of job skip locked;
    if not found then
        return;
    end if;

    update package
    set turns = case when served_at > now() - interval '1 hour' then turns + 1 else 1 end, served_at = now()
    where name = chosen.package;
    return query
        update scan_job job
        set state = 'running', lease = gen_random_uuid(), attempts = job.attempts + 1,
            not_before = now() + interval '30 seconds'
        where job.id = chosen.id
        returning job.id, job.package, job.version, job.drift,
            -- What a release that was set aside gained was never published, so the next one must show it.
            case when exists (
                select from scan_job earlier
                where (earlier.package, earlier.version, earlier.drift) = (job.package, job.baseline, false)
                  and earlier.state = 'failed'
            ) and exists (select from assessment where assessment.name = job.package) then null else job.baseline end,
            job.as_released, job.priority, job.integrity, job.state, job.attempts, job.error, job.lease;
end
$$;

create function worker.renew_lease(token uuid) returns boolean
    language sql security definer
as $$
    update scan_job set not_before = now() + interval '30 seconds' where lease = token and state = 'running'
    returning true
$$;

create function worker.submit_result(token uuid, result text) returns boolean
    language sql security definer
as $$
    with ended as (
        update scan_job set state = 'submitted', error = null
        where lease = token and state = 'running' and octet_length(result) <= 128 * 1024 * 1024 returning id)
    insert into scan_result (job, lease, document) select id, token, result from ended returning true
$$;

-- Tries again after a pause that grows, and sets the job aside after the fifth attempt.
create function worker.fail_job(token uuid, cause text) returns boolean
    language sql security definer
as $$
    update scan_job
    set state = case when attempts >= 5 then 'failed' else 'queued' end, lease = null,
        error = left(cause, 2000), not_before = now() + make_interval(secs => 5 * power(4, attempts - 1))
    where lease = token and state = 'running' returning true
$$;

-- For a worker that is stopping, or a registry that asked for a pause: the job was not at fault.
create function worker.hand_back(token uuid, seconds double precision) returns boolean
    language sql security definer
as $$
    update scan_job
    set state = 'queued', lease = null, attempts = attempts - 1,
        not_before = now() + make_interval(secs => least(seconds, 86400))
    where lease = token and state = 'running' returning true
$$;

-- For each version, the manifest that it is assessed by, or else its newest.
create function worker.manifests(token uuid) returns table (id text, version text, started boolean)
    language sql security definer
as $$
    select distinct on (manifest.version) manifest.id, manifest.version, manifest.started
    from manifest left join assessment on assessment.manifest_id = manifest.id
    where manifest.name = (select package from worker.leased(token))
    order by manifest.version, assessment.id nulls last, manifest.scanned_at desc
$$;

create function worker.manifest(token uuid, wanted text) returns text
    language sql security definer
as $$ select document from manifest where id = wanted and name = (select package from worker.leased(token)) $$;

-- The archive with this digest, or with none given the last that was kept.
create function worker.artifact(token uuid, release text, wanted text) returns bytea
    language sql security definer
as $$
    select content from artifact
    where name = (select package from worker.leased(token)) and version = release and digest = coalesce(wanted, digest)
    order by kept_at desc limit 1
$$;

create function worker.keep_artifact(token uuid, archive bytea) returns boolean
    language sql security definer
as $$
    insert into artifact (digest, name, version, content)
    select case when package like 'npm:%' then 'sha512:' || encode(sha512(archive), 'hex')
                else 'sha256:' || encode(sha256(archive), 'hex') end,
        package, version, archive
    from worker.leased(token) where package is not null and length(archive) <= 64 * 1024 * 1024
    on conflict do nothing returning true
$$;

-- With pg_temp named last, a worker's temporary table cannot stand in for a real one.
do $$
declare
    routine regprocedure;
begin
    for routine in select oid from pg_proc where pronamespace = 'worker'::regnamespace loop
        execute format('alter function %s set search_path = %I, pg_temp', routine, current_schema());
        execute format('revoke all on function %s from public', routine);
    end loop;
end
$$;
