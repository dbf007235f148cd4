
-- Logical replication -----------------------------------------------------------------------------

-- A subscriber fires statement triggers only for its first copy of a table, and for TRUNCATE.
CREATE TRIGGER invalidate_subscriber AFTER INSERT OR UPDATE OR DELETE ON dst.stored_lens
  FOR EACH ROW EXECUTE FUNCTION dst.invalidate_cache();
ALTER TABLE dst.stored_lens ENABLE REPLICA TRIGGER invalidate_subscriber;
CREATE TRIGGER invalidate_subscriber AFTER INSERT OR UPDATE OR DELETE ON dst.stored_dictionary
  FOR EACH ROW EXECUTE FUNCTION dst.invalidate_cache();
ALTER TABLE dst.stored_dictionary ENABLE REPLICA TRIGGER invalidate_subscriber;
CREATE TRIGGER invalidate_subscriber AFTER INSERT OR UPDATE OR DELETE ON dst.routing_word
  FOR EACH ROW EXECUTE FUNCTION dst.invalidate_cache();
ALTER TABLE dst.routing_word ENABLE REPLICA TRIGGER invalidate_subscriber;
CREATE TRIGGER invalidate_subscriber AFTER INSERT OR UPDATE OR DELETE ON dst.stored_ruling
  FOR EACH ROW EXECUTE FUNCTION dst.invalidate_cache();
ALTER TABLE dst.stored_ruling ENABLE REPLICA TRIGGER invalidate_subscriber;
-- Later changes to the values come with one to their dictionary.
CREATE TRIGGER invalidate_subscriber AFTER INSERT ON dst.stored_value
  FOR EACH STATEMENT EXECUTE FUNCTION dst.invalidate_cache();
ALTER TABLE dst.stored_value ENABLE REPLICA TRIGGER invalidate_subscriber;

-- These have no key, and their rows could not otherwise be deleted once they are published.
ALTER TABLE dst.stored_anchor_vector REPLICA IDENTITY FULL;
ALTER TABLE dst.stored_briefing_snapshot REPLICA IDENTITY FULL;
ALTER TABLE dst.stored_feed_attempt REPLICA IDENTITY FULL;
ALTER TABLE dst.stored_feed_grant REPLICA IDENTITY FULL;
