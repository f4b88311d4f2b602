services:
  kindred:
    build: .
    init: true
    restart: unless-stopped
    ports:
      - "8000:8000"
    environment:
      TZ: ${TZ:?Set TZ to your time zone, such as Europe/Berlin}
    volumes:
      - ${PHOTOS:?Set PHOTOS to the folder that holds your photos}:/photos:ro
      - library:/data

volumes:
  library:
