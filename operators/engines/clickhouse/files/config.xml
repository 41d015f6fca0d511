<?xml version="1.0"?>
<!-- Any setting of ClickHouse can go here, or into config.d/.
     Moorage sets the ports, folders, ZooKeeper, remote_servers and macros itself. -->
<yandex>
    <logger>
        <level>warning</level>
    </logger>

    <!-- Raise it with the member's memory. -->
    <mark_cache_size>134217728</mark_cache_size>
</yandex>
