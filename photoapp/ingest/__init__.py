"""From files on disk to photos with faces. `stages` lists the steps in order."""
