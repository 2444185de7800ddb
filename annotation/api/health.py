from typing import Any

from rest_framework import serializers

from annotation.api.endpoints import Data, PublicView, endpoint
from annotation.queries.jobs import served_queues


class HealthSerializer(serializers.Serializer[Any]):
    queues = serializers.ListField(child=serializers.CharField())


class HealthView(PublicView):
    @endpoint(returns=HealthSerializer)
    def get(self) -> Data:
        """Answers when the database does, and lists the queues that have a live worker."""
        return {"queues": sorted(served_queues())}
