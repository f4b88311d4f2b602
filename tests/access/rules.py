"""Who may use each address, by its name. An address that is not listed fails the tests."""

NAMES = {
    "anonymous": "login setup invitation health",
    "link holder": """
        shared shared_photo shared_thumbnail shared_preview shared_original shared_originals
        shared_video unlock
    """,
    "viewer": """
        logout log_out_others account private_folders open_folder take_folder_back activity
        show_strays
        timeline more_photos photo_ids months photo thumbnail preview download download_photos
        change_photos undo_change favourites on_this_day archive browse_folders browse_folder
        albums album album_cover album_zip search suggest_searches
        people hidden_people person person_faces companions portrait video glimpse best-frame
        growing_up choose_relative same_age
    """,
    "member": """
        upload upload_piece withhold_uploads hide_uploads show_uploads undo_privacy
        share_album share_person share_links revoke_link restore_link
        album_waiting person_waiting release_photos
        create_album edit_album delete_album restore_album album_choices arrange_album
        undo_revision album_of_years undo_album_of_years
        trash choose_album_cover correct date_by_faces rotate undo_correction
        face ungrouped suggest_names suggest_merges review skip answer alike history undo redo
        stereo retry_download
    """,
    "admin": """
        family change_role close_account reopen_account reset_password log_out_member withdraw
        folders scan_folder write_sidecars remove_folder restore_folder retry_files retry_file
        recognition change_models reclustering reclustering_step backups
        admin:*
    """,
}
"""Each rank may also use what the ranks before it may, except that a link needs its password."""

RANKS = list(NAMES)
RULES = {name: rank for rank, names in NAMES.items() for name in names.split()}

QUERIES = {
    "change_photos": "action=favourite",
    "search": "q=i",
    "suggest_searches": "q=i",
    "suggest_names": "q=i",
    "suggest_merges": "q=i",
}
"""What an address needs, after its question mark or as a form, to do anything."""
