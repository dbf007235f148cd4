
-- References between tables -----------------------------------------------------------------------
-- These triggers stand in for foreign keys. An extension's keys exist before its rows are restored,
-- and a parallel pg_restore loads tables in any order, so real ones would lose rows.

CREATE FUNCTION dst.cascade_delete() RETURNS trigger
  LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
  CASE TG_TABLE_NAME
    WHEN 'stored_lens' THEN
      DELETE FROM dst.stored_dictionary WHERE lens = OLD.name;
      DELETE FROM dst.stored_certified_answer WHERE lens = OLD.name;
      DELETE FROM dst.routing_word WHERE lens = OLD.name;
      DELETE FROM dst.stored_ruling WHERE lens = OLD.name;
      DELETE FROM dst.stored_case WHERE lens = OLD.name;
    WHEN 'stored_dictionary' THEN
      DELETE FROM dst.stored_value WHERE (member, entity, lens) = (OLD.member, OLD.entity, OLD.lens);
    WHEN 'stored_trace' THEN
      DELETE FROM dst.stored_flag WHERE NOT EXISTS (SELECT FROM dst.stored_trace WHERE id = trace_id);
    WHEN 'stored_feed' THEN
      DELETE FROM dst.stored_feed_key WHERE feed = OLD.name;
      DELETE FROM dst.stored_feed_attempt WHERE feed = OLD.name AND dst.was_undone(xmin);
  END CASE;
  RETURN NULL;
END
$$;
COMMENT ON FUNCTION dst.cascade_delete() IS 'Deletes the rows that belong to a deleted one.';
REVOKE EXECUTE ON FUNCTION dst.cascade_delete() FROM PUBLIC;

CREATE TRIGGER cascade_delete AFTER DELETE ON dst.stored_lens
  FOR EACH ROW EXECUTE FUNCTION dst.cascade_delete();
CREATE TRIGGER cascade_delete AFTER DELETE ON dst.stored_dictionary
  FOR EACH ROW EXECUTE FUNCTION dst.cascade_delete();
CREATE TRIGGER cascade_delete AFTER DELETE ON dst.stored_trace
  FOR EACH STATEMENT EXECUTE FUNCTION dst.cascade_delete();
CREATE TRIGGER cascade_delete AFTER DELETE ON dst.stored_feed
  FOR EACH ROW EXECUTE FUNCTION dst.cascade_delete();

CREATE FUNCTION dst.hold_lens() RETURNS trigger
  LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
BEGIN
  PERFORM FROM dst.stored_lens WHERE name = NEW.lens FOR KEY SHARE;
  IF NOT FOUND THEN
    RAISE undefined_object USING MESSAGE = format('lens "%s" does not exist', NEW.lens);
  END IF;
  RETURN NEW;
END
$$;
COMMENT ON FUNCTION dst.hold_lens() IS 'Keeps a new row''s lens from being dropped under it.';
REVOKE EXECUTE ON FUNCTION dst.hold_lens() FROM PUBLIC;

-- For the tables that are written outside dst_apply. Only a restore has an empty search_path here.
CREATE TRIGGER hold_lens BEFORE INSERT ON dst.stored_dictionary
  FOR EACH ROW WHEN (current_setting('search_path') <> '') EXECUTE FUNCTION dst.hold_lens();
CREATE TRIGGER hold_lens BEFORE INSERT ON dst.stored_certified_answer
  FOR EACH ROW WHEN (current_setting('search_path') <> '') EXECUTE FUNCTION dst.hold_lens();
CREATE TRIGGER hold_lens BEFORE INSERT ON dst.stored_ruling
  FOR EACH ROW WHEN (current_setting('search_path') <> '') EXECUTE FUNCTION dst.hold_lens();
