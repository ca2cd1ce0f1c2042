from django.contrib import admin

admin.site.site_header = admin.site.site_title = "Solitaire admin"
admin.site.index_title = "Overview"
admin.site.index_template = "operations/overview.html"
