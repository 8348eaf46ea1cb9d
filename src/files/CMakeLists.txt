molt_layer(files
    SOURCES data_folder.cpp disk.cpp files.cpp folder_source.cpp history.cpp inotify_monitor.cpp path.cpp
            polling_monitor.cpp similar_file.cpp watcher.cpp zip_source.cpp
    USES core
    LINKS PkgConfig::libzip SDL3::SDL3)
