-- The ids of what the finding showed when it was acknowledged, between spaces. Null until that is known.
alter table acknowledgement add column scope text;

-- Going through these packages again gives their findings and acknowledgements a scope.
update assessment set revisit_at = now()
where verdict in ('review', 'alert') or name in (select name from acknowledgement);
