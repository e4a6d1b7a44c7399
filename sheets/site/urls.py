from django.urls import URLPattern, URLResolver, include, path, register_converter

from sheets.views import (
    characters,
    complications,
    editing,
    files,
    home,
    join,
    odds,
    ownership,
    sheet,
    stream,
    table,
)
from sheets.views.ids import IdConverter

register_converter(IdConverter, "id")

character = [
    path("", sheet.sheet, name="sheet"),
    path("roll/", sheet.roll, name="roll"),
    path("chips/", sheet.chips, name="chips"),
    path("track/", sheet.track, name="track"),
    path("export/", files.export, name="export"),
    path("claim/", ownership.claim, name="claim"),
    path("hand-over/", ownership.hand_over, name="hand-over"),
    path("retire/", ownership.retire, name="retire"),
    path("edit/", editing.edit, name="edit"),
    path("edit/<slug:part>/", editing.add_entry, name="add-entry"),
    path("edit/<slug:part>/<id:entry_id>/", editing.remove_entry, name="remove-entry"),
    path("edit/<slug:part>/<id:entry_id>/<slug:field>/", editing.save_field, name="save-field"),
]

at_table: list[URLPattern | URLResolver] = [
    path("", table.table, name="table"),
    path("demo/", table.side_by_side, name="side-by-side"),
    path("log/", table.older_entries, name="log"),
    path("stream/", stream.stream, name="stream"),
    path("c/<id:character_id>/", include(character)),
    path("characters/", characters.pick, name="pick"),
    path("characters/new/", characters.create, name="create"),
    path("characters/import/", files.import_file, name="import"),
    path("characters/copy/<id:original_id>/", files.copy, name="copy"),
    path("complications/", complications.add, name="add-complication"),
    path("complications/preview/", complications.preview, name="preview-complication"),
    path("complications/<id:complication_id>/", complications.clear, name="clear-complication"),
]

urlpatterns = [
    # The door turns `seat`, a table's key, into this browser's seat at that table.
    path("t/<slug:seat>/", include(at_table)),
    path("", home.home, name="home"),
    path("demo/<slug:game>/", home.demo, name="demo"),
    path("odds/<slug:game>/", odds.odds, name="odds"),
    path("odds/<slug:game>/preview/", odds.preview, name="odds-preview"),
    path("odds/<slug:game>/roll/", odds.roll, name="odds-roll"),
    path("join/<slug:key>/<slug:token>/", join.join, name="join"),
    path("healthz", home.health, name="health"),
]

handler400 = "sheets.views.errors.bad_request"
handler404 = "sheets.views.errors.not_found"
handler500 = "sheets.views.errors.server_error"
