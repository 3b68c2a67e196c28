package relation

const selectHidden = `
	SELECT owner::text, member, 1 FROM unnest($1::text[]::bigint[]) owner, LATERAL (
		SELECT id FROM hidden_accounts(owner) UNION ALL SELECT -id FROM reported_by(owner, 'record')) hidden (member)`
