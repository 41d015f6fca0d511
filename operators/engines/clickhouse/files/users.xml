<?xml version="1.0"?>
<!-- Further users can go here, or into users.d/. The password of `default` is the one in the cluster's Secret. -->
<yandex>
    <profiles>
        <default>
            <load_balancing>random</load_balancing>
        </default>
    </profiles>
</yandex>
