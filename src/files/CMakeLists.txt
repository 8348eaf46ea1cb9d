molt_layer(files
    SOURCES data_folder.cpp disk.cpp durable.cpp files.cpp folder_source.cpp history.cpp inotify_monitor.cpp path.cpp
            polling_monitor.cpp rgss_archive.cpp rpg_maker.cpp save_file.cpp similar_file.cpp temporary_folder.cpp
            user_data.cpp watcher.cpp zip_source.cpp
    USES core
    LINKS PkgConfig::libzip PkgConfig::zlib SDL3::SDL3)
