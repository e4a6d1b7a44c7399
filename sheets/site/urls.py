from django.urls import URLPattern, URLResolver, include, path, register_converter

from sheets.views import (
    characters,
    complications,
    editing,
    fights,
    files,
    home,
    join,
    log,
    npcs,
    odds,
    ownership,
    requests,
    seats,
    settings,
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
    path("help/", sheet.lend_help, name="help"),
    path("attack/", fights.attack, name="attack"),
    path("fight/join/", fights.join, name="join-fight"),
    path("fight/leave/", fights.leave, name="leave-fight"),
    path("fight/earlier/", fights.move_earlier, name="move-earlier"),
    path("npc/", npcs.change, name="change-npc"),
    path("hide/", npcs.hide, name="hide-npc"),
    path("edit/", editing.edit, name="edit"),
    path("edit/<slug:part>/", editing.add_entry, name="add-entry"),
    path("edit/<slug:part>/<id:entry_id>/", editing.remove_entry, name="remove-entry"),
    path("edit/<slug:part>/<id:entry_id>/<slug:field>/", editing.save_field, name="save-field"),
]

at_table: list[URLPattern | URLResolver] = [
    path("", table.table, name="table"),
    path("demo/", table.side_by_side, name="side-by-side"),
    path("log/", log.older_entries, name="log"),
    path("log/note/", log.note, name="note"),
    path("log/scene/", log.end_scene, name="end-scene"),
    path("log/award/", log.award, name="award"),
    path("log/<id:number>/undo/", log.undo, name="undo"),
    path("log/<id:number>/reveal/", log.reveal, name="reveal"),
    path("log/<id:number>/put-away/", requests.put_away, name="put-away"),
    path("stream/", stream.stream, name="stream"),
    path("c/<id:character_id>/", include(character)),
    path("characters/", characters.pick, name="pick"),
    path("characters/new/", characters.create, name="create"),
    path("characters/import/", files.import_file, name="import"),
    path("characters/copy/<id:original_id>/", files.copy, name="copy"),
    path("complications/", complications.add, name="add-complication"),
    path("complications/preview/", complications.preview, name="preview-complication"),
    path("complications/<id:complication_id>/", complications.clear, name="clear-complication"),
    path("ask/", requests.ask, name="ask"),
    path("prompts/<id:prompt_id>/roll/", requests.answer, name="answer"),
    path("prompts/<id:prompt_id>/harm/", requests.harm, name="harm"),
    path("npcs/", npcs.add, name="add-npcs"),
    path("fight/", fights.start, name="start-fight"),
    path("fight/reroll/", fights.reroll, name="reroll"),
    path("fight/end/", fights.end, name="end-fight"),
    path("fight/turn/<id:ending>/", fights.next_turn, name="next-turn"),
    path("seats/recovery/", seats.recovery_link, name="recovery-link"),
    path("seats/<id:seat_id>/move/", seats.move_link, name="move-link"),
    path("seats/<id:seat_id>/promote/", seats.promote, name="promote"),
    path("seats/<id:seat_id>/remove/", seats.remove, name="remove-seat"),
    path("settings/", settings.settings, name="settings"),
    path("settings/name/", settings.rename, name="rename"),
    path("settings/real-dice/", settings.real_dice, name="real-dice"),
    path("settings/invite/", settings.reset_invite, name="reset-invite"),
    path("settings/delete/", settings.delete, name="delete-table"),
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
    path("seat/<slug:token>/", seats.take_seat, name="take-seat"),
    path("healthz", home.health, name="health"),
]

handler400 = "sheets.views.errors.bad_request"
handler404 = "sheets.views.errors.not_found"
handler500 = "sheets.views.errors.server_error"
